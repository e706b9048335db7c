#include "components/terrain/holes.hpp"

#include "components/world/answers.hpp"
#include "components/world/boxtree.hpp"

namespace farshore::terrain {

std::optional<Holes> holesOf(const world::WorldSource& source, const core::Tile& tile) {
    const core::Rect area = tile.area(source.info().cellSize);
    const int side = static_cast<int>(std::min(tile.cells(), 4.0) * world::cellIntervals);
    const core::Grid corners{area.min, area.size().x() / side, side + 1};
    const core::Grid squares = world::quadsOf(corners);
    const std::vector<std::uint8_t> isHole = world::holesIn(source, squares);
    if (isHole.empty()) return std::nullopt;

    Holes holes{{area.max, area.min}, std::vector<std::uint32_t>(1 + (squares.count() + 31) / 32)};
    holes.mask.front() = side;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const std::size_t i = squares.index(column, row);
            if (isHole[i] == 0) continue;
            holes.mask[1 + i / 32] |= 1U << i % 32;
            holes.bounds =
                world::joined(holes.bounds, {corners.point(column, row), corners.point(column + 1, row + 1)});
        }
    }
    return holes;
}

}  // namespace farshore::terrain
