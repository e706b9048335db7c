#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "components/core/geometry.hpp"

namespace farshore::sources::raster {

/// Where world points lie in a raster: cubics through a lattice of exact answers, since PROJ is slow and needs a lock.
class PixelMap {
public:
    using Exact = std::function<osg::Vec2d(const osg::Vec2d& world)>;

    /// The map along one line from west to east, within one cell of the lattice.
    struct Span {
        std::array<osg::Vec2d, 4> terms;

        [[nodiscard]] osg::Vec2d at(double fraction) const {
            return terms[0] + (terms[1] + (terms[2] + terms[3] * fraction) * fraction) * fraction;
        }
    };

    /// Nothing if `exact` has a break or a hole within `area`.
    [[nodiscard]] static std::optional<PixelMap> fit(const core::Rect& area, const Exact& exact);

    [[nodiscard]] const core::Rect& area() const { return area_; }
    /// A point of `area`, in cells of the lattice.
    [[nodiscard]] osg::Vec2d inCells(const osg::Vec2d& world) const {
        return osg::componentMultiply(world - area_.min, cellsPerMetre_);
    }
    [[nodiscard]] Span span(int column, double y) const;
    [[nodiscard]] osg::Vec2d at(const osg::Vec2d& world) const;

private:
    PixelMap(const core::Rect& area, int cells, const Exact& exact);
    [[nodiscard]] double error(const Exact& exact) const;

    core::Rect area_;
    int cells_;
    osg::Vec2d cellsPerMetre_;
    std::vector<Span> spans_;  ///< Along the lattice's own lines; column by column.
};

}  // namespace farshore::sources::raster
