#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>
#include <map>

#include "components/core/geometry.hpp"

namespace farshore::sources::tes3 {

inline constexpr double unitsPerMetre = 69.99;
inline constexpr double cellSize = 8192;
/// Data lies within this many cells of the origin: 3,800 km, where a float is good to 32 units.
inline constexpr int maxCell = 1 << 15;

/// An exterior cell. They sort row by row, from the south-west.
struct Cell {
    int y = 0;
    int x = 0;

    /// Points beyond `maxCell` go to cells that hold nothing.
    [[nodiscard]] static Cell at(const osg::Vec2d& point) {
        const auto index = [](double units) {
            return static_cast<int>(std::clamp(std::floor(units / cellSize), -maxCell - 1.0, maxCell + 1.0));
        };
        return {.y = index(point.y()), .x = index(point.x())};
    }

    [[nodiscard]] core::Rect area() const { return {osg::Vec2d(x, y) * cellSize, osg::Vec2d(x + 1, y + 1) * cellSize}; }

    friend auto operator<=>(const Cell&, const Cell&) = default;
};

/// Calls `visit(cell, value)` for each entry whose cell has a point of `area`, edges included, in order.
/// Empty cells cost nothing.
template <class Value, class Visit>
void forEachCell(const std::map<Cell, Value>& cells, const core::Rect& area, Visit&& visit) {
    const Cell first = Cell::at(area.min);
    const Cell last = Cell::at(area.max);
    for (auto entry = cells.lower_bound(first); entry != cells.end() && entry->first.y <= last.y;) {
        const Cell cell = entry->first;
        if (cell.x < first.x || cell.x > last.x) {
            entry = cells.lower_bound({.y = cell.x < first.x ? cell.y : cell.y + 1, .x = first.x});
        } else {
            visit(cell, entry->second);
            ++entry;
        }
    }
}

}  // namespace farshore::sources::tes3
