#pragma once

#include <deque>

#include "components/sources/worldfile/scatter.hpp"

namespace farshore::sources::worldfile {

/// The ground on a grid: its heights, its layers' weights and variation, and the objects as a canopy.
[[nodiscard]] world::Ground paintGround(const core::Grid& grid, const Land& land, const Layers& layers,
                                        const std::deque<Scatter>& scatters, const canopy::Placed& placed);

}  // namespace farshore::sources::worldfile
