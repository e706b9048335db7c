#pragma once

#include "components/look/finalpass.hpp"
#include "components/look/occlusion.hpp"
#include "components/render/viewpoint.hpp"

namespace farshore::scene {

/// All the pictures that have one view's size. The draw thread fills them.
struct Easel {
    Easel(const render::Viewpoint& viewpoint, int samples, const look::Effects& effects)
        : target(viewpoint.width, viewpoint.height, samples),
          bytes(target.bytes() + ((effects.occlusion ? look::Occlusion::bytesPerPixel : 0) +
                                  (effects.finalPass ? look::FinalPass::bytesPerPixel : 0)) *
                                     target.width * target.height) {}

    [[nodiscard]] bool fits(const render::Viewpoint& viewpoint) const {
        return viewpoint.width == target.width && viewpoint.height == target.height;
    }

    render::Target target;
    render::Canvas occlusion;
    look::FinalPass::Pictures finalPictures;
    const std::size_t bytes;
};

}  // namespace farshore::scene
