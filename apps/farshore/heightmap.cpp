#include "apps/farshore/heightmap.hpp"

#include <cmath>

namespace farshore::app {

double HeightMap::at(const osg::Vec2d& point) const {
    const osg::Vec2d place = (point - grid.origin) / grid.spacing;
    const double x = std::clamp<double>(place.x(), 0, grid.side - 1);
    const double y = std::clamp<double>(place.y(), 0, grid.side - 1);
    const int column = std::min(static_cast<int>(x), grid.side - 2);
    const int row = std::min(static_cast<int>(y), grid.side - 2);
    const auto alongRow = [&](int which) {
        const std::size_t west = grid.index(column, which);
        return heights[west] + (heights[west + 1] - heights[west]) * (x - column);
    };
    return alongRow(row) + (alongRow(row + 1) - alongRow(row)) * (y - row);
}

HeightMap readMap(const world::WorldSource& source, const osg::Vec2d& centre, double width, int side) {
    const core::Grid grid{centre - osg::Vec2d(width, width) / 2, width / (side - 1), side};
    return {grid, source.readHeights(grid)};
}

}  // namespace farshore::app
