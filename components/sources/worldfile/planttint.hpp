#pragma once

#include <span>

#include "components/sources/worldfile/layers.hpp"

namespace farshore::sources::worldfile {

/// The points of a fixed lattice round an area, so that a plant's tint is the same in every query.
[[nodiscard]] core::Grid tintGrid(const core::Rect& area, double spacing);

/// Darkens plants as variation and canopy darken the ground at the nearest point, through their team colour.
/// Otherwise they would show as pale clumps, and so would the line where they fade out.
void tintLikeGround(std::span<world::Object> plants, const core::Grid& grid, const world::Ground& ground,
                    const Layers& layers);

}  // namespace farshore::sources::worldfile
