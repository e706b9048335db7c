#pragma once

#include <algorithm>

#include "components/core/geometry.hpp"

namespace farshore::sources::raster {

// The bed that is made up under a flat sea, in metres.
constexpr float seaDepth = 60;
constexpr float shelfSlope = 1.0F / 40;
constexpr float shelfWidth = 2 * seaDepth / shelfSlope;

/// In samples: how far from the waterline the land takes to rise to the data.
constexpr float beachWidth = 0.7F;

/// The ground `inland` metres from the waterline, where the data has `height`. Both heights are above sea level.
/// The waterline is the zero of a smooth field, so it does not follow the steps of the pixels.
[[nodiscard]] inline float withShore(float height, float inland, float spacing) {
    if (inland <= 0) {
        const float shelfLeft = std::max(1 + inland * (1 / shelfWidth), 0.0F);
        return std::min(height, seaDepth * (shelfLeft * shelfLeft - 1));
    }
    const float beach = 1 - core::smoothstep(0.0F, beachWidth * spacing, inland);
    return height + (inland * shelfSlope - std::max(height, 0.0F)) * beach;
}

}  // namespace farshore::sources::raster
