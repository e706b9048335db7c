#pragma once

#include <algorithm>
#include <stdexcept>

#include "components/world/source.hpp"

namespace farshore::world {

/// The middles of a grid's quads.
[[nodiscard]] inline core::Grid quadsOf(const core::Grid& vertices) {
    return {vertices.origin + osg::Vec2d(0.5, 0.5) * vertices.spacing, vertices.spacing, vertices.side - 1};
}

/// `readHoles`, but always empty if there is none. Throws std::runtime_error for an answer of the wrong size.
[[nodiscard]] inline std::vector<std::uint8_t> holesIn(const WorldSource& source, const core::Grid& grid) {
    std::vector<std::uint8_t> holes = source.readHoles(grid);
    if (std::ranges::none_of(holes, std::identity())) return {};
    if (holes.size() != grid.count()) throw std::runtime_error("the source gave holes of the wrong size");
    return holes;
}

}  // namespace farshore::world
