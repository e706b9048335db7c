#pragma once

#include "components/world/source.hpp"

// A game may bring its own source, and a wrong answer from it must not become a wild read. These ask a source, and
// throw std::runtime_error unless each map that it gives has a value for each point, and each height is finite.
namespace farshore::world {

[[nodiscard]] std::vector<float> heightsIn(const WorldSource& source, const core::Grid& grid);
[[nodiscard]] Ground groundIn(const WorldSource& source, const core::Grid& grid);
/// Always empty if there is none.
[[nodiscard]] std::vector<std::uint8_t> holesIn(const WorldSource& source, const core::Grid& grid);

/// The middles of a grid's quads, where holes are asked for.
[[nodiscard]] inline core::Grid quadsOf(const core::Grid& vertices) {
    return {vertices.origin + osg::Vec2d(0.5, 0.5) * vertices.spacing, vertices.spacing, vertices.side - 1};
}

}  // namespace farshore::world
