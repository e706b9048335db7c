#include "components/physics/heightfield.hpp"

#include <cmath>
#include <span>

#include "components/physics/stage.hpp"
#include "components/world/answers.hpp"

namespace farshore::physics {
namespace {

core::Grid gridRound(const core::Rect& tile, double spacing) {
    return {tile.grown(spacing).min, spacing, static_cast<int>(std::lround(tile.size().x() / spacing)) + 4};
}

}  // namespace

Heightfield::Heightfield(const world::WorldSource& source, const core::Rect& tile, double scale)
    : tile_(tile),
      grid_(gridRound(tile, source.info().cellSize / world::cellIntervals)),
      heights_(world::heightsIn(source, grid_)),
      holes_(world::holesIn(source, world::quadsOf({grid_.origin, grid_.spacing, grid_.side + 1}))) {
    const int side = grid_.side - 2;
    for (int row = 1; row <= side; ++row) inner_.append_range(std::span(heights_).subspan(grid_.index(1, row), side));

    // Bullet centres the shape between these two, and does not look at the heights itself.
    const btScalar lowest = std::floor(std::ranges::min(inner_)) - 1;
    const btScalar highest = std::ceil(std::ranges::max(inner_)) + 1;
    centre_ = {grid_.area().centre(), (lowest + highest) / 2};
    constexpr int upAxis = 2;
    constexpr bool splitsSouthWestToNorthEast = true;
    shape_.emplace(side, side, inner_.data(), lowest, highest, upAxis, splitsSouthWestToNorthEast);
    shape_->setLocalScaling(narrowed(osg::Vec3d(grid_.spacing, grid_.spacing, 1) * scale));
    shape_->setFlipTriangleWinding(true);  // Anticlockwise from above.
    // No `buildAccelerator`: it takes y for the height where a ray enters a chunk, and so loses hits when z is up.

    if (holes_.empty()) return;
    std::vector<std::uint8_t> holes;
    for (int row = 1; row < side; ++row) holes.append_range(std::span(holes_).subspan(grid_.index(1, row), side - 1));
    shape_->setHoles(std::move(holes));
}

world::Facet Heightfield::facetAt(const osg::Vec2d& point) const {
    const osg::Vec2d place = (point - grid_.origin) / grid_.spacing;
    const int column = static_cast<int>(std::clamp<double>(place.x(), 0, grid_.side - 2));
    const int row = static_cast<int>(std::clamp<double>(place.y(), 0, grid_.side - 2));
    return {grid_.side, column, row, place.x() - column, place.y() - row};
}

std::array<float, 3> Heightfield::heightsOf(const world::Facet& facet) const {
    return {heights_[facet.corners[0]], heights_[facet.corners[1]], heights_[facet.corners[2]]};
}

double Heightfield::heightAt(const osg::Vec2d& point) const {
    const world::Facet facet = facetAt(point);
    return facet.height(heightsOf(facet));
}

osg::Vec3d Heightfield::normalAt(const osg::Vec2d& point) const {
    const world::Facet facet = facetAt(point);
    return facet.normal(heightsOf(facet), grid_.spacing);
}

bool Heightfield::isHoleAt(const osg::Vec2d& point) const {
    return !holes_.empty() && holes_[facetAt(point).corners[0]] != 0;
}

}  // namespace farshore::physics
