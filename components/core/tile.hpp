#pragma once

#include <array>
#include <cmath>
#include <compare>
#include <cstdint>

#include "components/core/geometry.hpp"

namespace farshore::core {

/// A node of the quad tree: a square 2^level cells wide, on a lattice through the origin.
struct Tile {
    int level = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;

    /// The tile of this level under a point given in cells.
    [[nodiscard]] static Tile under(const osg::Vec2d& cells, int level) {
        const auto index = [level](double along) {
            return static_cast<std::int32_t>(std::clamp(std::floor(std::ldexp(along, -level)), -1e9, 1e9));
        };
        return {level, index(cells.x()), index(cells.y())};
    }

    [[nodiscard]] double cells() const { return level < 0 ? 1.0 / (1 << -level) : static_cast<double>(1 << level); }
    [[nodiscard]] Rect area(double cellSize) const {
        const double size = cells() * cellSize;
        return {{x * size, y * size}, {(x + 1) * size, (y + 1) * size}};
    }
    [[nodiscard]] Tile parent() const { return {level + 1, x >> 1, y >> 1}; }
    [[nodiscard]] std::array<Tile, 4> children() const {
        return {{{level - 1, 2 * x, 2 * y},
                 {level - 1, 2 * x + 1, 2 * y},
                 {level - 1, 2 * x, 2 * y + 1},
                 {level - 1, 2 * x + 1, 2 * y + 1}}};
    }

    friend auto operator<=>(const Tile&, const Tile&) = default;
};

/// Visits the tiles of one level that an area touches.
template <class Visit>
void forEachTile(const Rect& area, int level, double cellSize, Visit visit) {
    const Tile first = Tile::under(area.min / cellSize, level);
    const Tile last = Tile::under(area.max / cellSize, level);
    for (auto y = first.y; y <= last.y; ++y) {
        for (auto x = first.x; x <= last.x; ++x) visit(Tile{level, x, y});
    }
}

}  // namespace farshore::core
