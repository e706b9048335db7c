#pragma once

#include <map>
#include <vector>

#include "components/core/geometry.hpp"
#include "components/sources/tes3/cells.hpp"
#include "components/sources/tes3/landrecord.hpp"

namespace farshore::sources::tes3 {

/// Averages cells' tiles over a square round each point of a grid.
class TileFilter {
public:
    /// `width` is the square's; the tiles lie `shift` away from their place in the cell.
    TileFilter(const core::Grid& grid, double width, const osg::Vec2d& shift)
        : grid_{grid.origin - shift, grid.spacing, grid.side}, width_(width) {}

    /// For one row of the grid, calls `visit(value)` on each entry of `cells` that it reaches, and what that returns
    /// with `(column, tile, share)`: how much of that point's square the tile covers.
    template <class Value, class Visit>
    void forRow(int row, const std::map<Cell, Value>& cells, Visit&& visit) {
        const core::Rect reach = core::Rect{grid_.point(0, row), grid_.point(grid_.side - 1, row)}.grown(width_ / 2);
        std::optional<int> cellRow;
        forEachCell(cells, reach, [&](Cell cell, const Value& value) {
            if (cellRow != cell.y) northward_ = sharesAlong(reach.centre().y(), 1, cell.y);
            cellRow = cell.y;
            const auto [eastward, added] = eastward_.try_emplace(cell.x);
            if (added) eastward->second = sharesAlong(grid_.origin.x(), grid_.side, cell.x);
            if (northward_.empty() || eastward->second.empty()) return;

            const auto add = visit(value);
            for (const Share y : northward_) {
                for (const Share x : eastward->second) add(x.point, y.tile * tilesPerSide + x.tile, x.share * y.share);
            }
        });
    }

private:
    struct Share {
        int point;
        int tile;
        float share;
    };

    /// Along one axis: every overlap of a cell's tiles with the squares of `count` points from `origin`.
    [[nodiscard]] std::vector<Share> sharesAlong(double origin, int count, int cell) const;

    core::Grid grid_;
    double width_;
    std::map<int, std::vector<Share>> eastward_;  ///< By column of cells; the same for every row.
    std::vector<Share> northward_;
};

/// Of `count` points from `origin`, `spacing` apart: the first at `from` or beyond, and the first beyond `to`.
[[nodiscard]] std::pair<int, int> pointsBetween(double from, double to, double origin, double spacing, int count);

}  // namespace farshore::sources::tes3
