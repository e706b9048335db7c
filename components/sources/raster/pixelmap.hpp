#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "components/core/geometry.hpp"

namespace farshore::sources::raster {

/// Where world points lie in a raster: cubics through a lattice of exact answers, since PROJ is slow and needs a lock.
/// Points outside its area lie at a pixel position far from any raster.
class PixelMap {
public:
    using Exact = std::function<osg::Vec2d(const osg::Vec2d& world)>;

    PixelMap(const core::Rect& area, Exact exact);

    /// False if `exact` has a break within the area, such as a pole. Then it is asked for every point.
    [[nodiscard]] bool fitted() const { return !spans_.empty(); }
    [[nodiscard]] const core::Rect& area() const { return area_; }
    [[nodiscard]] osg::Vec2d at(const osg::Vec2d& world) const;
    /// `at` for each point of a row, to the bit.
    void mapRow(const core::Grid& grid, int row, std::span<osg::Vec2d> pixels) const;
    /// Holds the pixel positions of as much of `world` as lies within the area. Needs `fitted`.
    [[nodiscard]] core::Rect bounds(const core::Rect& world) const;

private:
    /// The map along one line from west to east, within one cell of the lattice.
    struct Span {
        std::array<osg::Vec2d, 4> terms;

        /// The cubic through values at -1, 0, 1 and 2.
        static Span through(std::span<const osg::Vec2d> nodes);
        [[nodiscard]] osg::Vec2d at(double fraction) const {
            return terms[0] + (terms[1] + (terms[2] + terms[3] * fraction) * fraction) * fraction;
        }
    };

    void tabulate();
    [[nodiscard]] double error() const;
    [[nodiscard]] osg::Vec2d inCells(const osg::Vec2d& world) const;
    [[nodiscard]] osg::Vec2d atCell(const osg::Vec2d& cell) const;
    [[nodiscard]] Span span(int column, double y) const;

    core::Rect area_;
    Exact exact_;
    int cells_ = 8;
    osg::Vec2d cellsPerMetre_;
    std::vector<Span> spans_;  ///< Along the lattice's own lines; column by column.
};

}  // namespace farshore::sources::raster
