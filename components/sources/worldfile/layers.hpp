#pragma once

#include <span>
#include <vector>

#include "components/sources/worldfile/rule.hpp"

namespace farshore::sources::worldfile {

/// How far `variation = 1` darkens the ground on average. A tint can only darken, so the layer's image is brightened
/// to match.
inline constexpr float meanDarkening = 0.25F;

/// The ground's layers, bottom first. The first covers whatever the others leave.
struct Layers {
    Layers(std::span<const LayerDescription> descriptions, const Land& land, const core::Log& log);

    /// The share of the ground that shows one of `layers`, which are in order. None means all.
    [[nodiscard]] float shareAt(Site& site, std::span<const world::LayerId> layers) const;
    /// The heights where any of them may show.
    [[nodiscard]] Bounds heightReach(std::span<const world::LayerId> layers) const;

    std::vector<Rule> rules;
    std::vector<float> variations;
    Fractal brightness{{2500, 0.95F}, 2};
};

[[nodiscard]] world::LayerImages readImages(const LayerDescription& layer, const core::Log& log);

/// The size that does the layers' textures justice and keeps their array under about 200 MB. It reads no file.
[[nodiscard]] int textureSizeFor(std::span<const LayerDescription> layers);

}  // namespace farshore::sources::worldfile
