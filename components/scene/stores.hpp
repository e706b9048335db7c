#pragma once

#include <future>
#include <memory>

#include "components/objects/store.hpp"
#include "components/terrain/renderer.hpp"
#include "components/water/pages.hpp"

namespace farshore::scene {

/// Where a context's pages are kept, and what else outlasts a change of style.
struct Stores {
    std::shared_ptr<const terrain::LayerArrays> layers;
    std::shared_ptr<terrain::Store> ground;
    terrain::Renderer::Options groundOptions;
    std::shared_ptr<objects::Store> objects;
    std::shared_ptr<water::Store> water;
    bool hasWater;
    std::shared_future<core::Mipmaps> noise;
    std::shared_future<core::Mipmaps> ripples;
};

}  // namespace farshore::scene
