#pragma once

#include <optional>
#include <vector>

#include "components/core/tile.hpp"
#include "components/world/source.hpp"

namespace farshore::terrain {

/// Where a chunk has no ground.
struct Holes {
    core::Rect bounds;
    /// The number of squares along an edge, and then a bit for each square, row by row. Up to four cells wide, a square
    /// is a quad of the finest lattice.
    std::vector<std::uint32_t> mask;
};

[[nodiscard]] std::optional<Holes> holesOf(const world::WorldSource& source, const core::Tile& tile);

}  // namespace farshore::terrain
