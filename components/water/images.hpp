#pragma once

#include <array>
#include <memory>

#include "components/core/image.hpp"
#include "components/core/log.hpp"
#include "components/settings/water.hpp"

// The images that the water's options name. One that is broken is a warning; one that is missing has had its own.
namespace farshore::water {

struct Texture {
    std::shared_ptr<const core::Mipmaps> pixels;  ///< Null for none.
    core::Rgba mean;
};

[[nodiscard]] Texture loadTexture(const settings::Water& options, const core::Log& log);

inline constexpr std::array skyFaces{&settings::Water::skyNorth, &settings::Water::skyEast, &settings::Water::skySouth,
                                     &settings::Water::skyWest, &settings::Water::skyTop};

/// The five faces as a panorama, or null if none can be read. A missing side repeats the one before it, clockwise
/// from north; the top, if missing, and the bottom are the mean colour.
[[nodiscard]] std::shared_ptr<const core::Mipmaps> loadSky(const settings::Water& options, const core::Log& log);

}  // namespace farshore::water
