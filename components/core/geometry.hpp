#pragma once

#include <algorithm>
#include <cstddef>

#include <osg/Vec2d>

namespace farshore::core {

/// An area of the map: x east, y north.
struct Rect {
    osg::Vec2d min;
    osg::Vec2d max;

    /// The north and east edges belong to the neighbours, so a point is in exactly one tile.
    [[nodiscard]] bool contains(const osg::Vec2d& point) const {
        return point.x() >= min.x() && point.x() < max.x() && point.y() >= min.y() && point.y() < max.y();
    }
    [[nodiscard]] bool contains(const Rect& other) const {
        return other.min.x() >= min.x() && other.max.x() <= max.x() && other.min.y() >= min.y() &&
               other.max.y() <= max.y();
    }
    /// Sharing an edge is not enough.
    [[nodiscard]] bool overlaps(const Rect& other) const {
        return min.x() < other.max.x() && other.min.x() < max.x() && min.y() < other.max.y() && other.min.y() < max.y();
    }
    [[nodiscard]] Rect grown(double margin) const {
        return {min - osg::Vec2d(margin, margin), max + osg::Vec2d(margin, margin)};
    }
    [[nodiscard]] osg::Vec2d size() const { return max - min; }
    [[nodiscard]] osg::Vec2d centre() const { return (min + max) / 2; }
};

/// A square lattice of points. Data over it is stored row by row, from the south-west.
struct Grid {
    osg::Vec2d origin;
    double spacing = 1;
    int side = 1;  ///< Points along each edge.

    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(side) * side; }
    [[nodiscard]] std::size_t index(int column, int row) const { return static_cast<std::size_t>(row) * side + column; }
    [[nodiscard]] osg::Vec2d point(int column, int row) const { return origin + osg::Vec2d(column, row) * spacing; }
    [[nodiscard]] Rect area() const { return {origin, point(side - 1, side - 1)}; }
};

/// 0 up to `from`, 1 from `to`, and an S-curve between.
template <class Real>
[[nodiscard]] constexpr Real smoothstep(Real from, Real to, Real value) {
    const Real t = std::clamp<Real>((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

}  // namespace farshore::core
