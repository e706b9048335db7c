#pragma once

#include <algorithm>
#include <array>

#include <osg/Vec3d>

namespace farshore::world {

/// The triangle of a ground mesh that is under a point. Each quad is split from south-west to north-east.
class Facet {
public:
    /// The point is `east` and `north` of sample (`column`, `row`) by 0 to 1 spacings, in a grid `side` samples wide.
    Facet(int side, int column, int row, double east, double north)
        : isSouthEast_(east > north), more_(std::max(east, north)), less_(std::min(east, north)) {
        const int first = row * side + column;
        corners = {first, first + side - isSouthEast_ * (side - 1), first + side + 1};
    }

    [[nodiscard]] std::array<double, 3> weights() const { return {1 - more_, more_ - less_, less_}; }
    [[nodiscard]] double height(const std::array<float, 3>& heights) const {
        return heights[0] * (1 - more_) + heights[1] * (more_ - less_) + heights[2] * less_;
    }
    /// Upwards, and of unit length.
    [[nodiscard]] osg::Vec3d normal(const std::array<float, 3>& heights, double spacing) const {
        const double first = static_cast<double>(heights[0]) - heights[1];
        const double second = static_cast<double>(heights[1]) - heights[2];
        const osg::Vec3d up = isSouthEast_ ? osg::Vec3d(first, second, spacing) : osg::Vec3d(second, first, spacing);
        return up / up.length();
    }

    std::array<int, 3> corners;  ///< Indices in the grid: the south-west one, the one off the diagonal, the north-east.

private:
    bool isSouthEast_;
    double more_;
    double less_;
};

}  // namespace farshore::world
