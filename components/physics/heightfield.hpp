#pragma once

#include <optional>
#include <vector>

#include <osg/Vec3d>

#include "components/physics/holedshape.hpp"
#include "components/world/facet.hpp"
#include "components/world/source.hpp"

namespace farshore::physics {

/// The finest ground mesh over one tile. Bullet's shape goes on for one quad to the north and east, so that rounding
/// opens no crack between tiles.
class Heightfield {
public:
    /// `scale` is Bullet's units in one of the world's. Throws if the source does, or gives heights that are no use.
    Heightfield(const world::WorldSource& source, const core::Rect& tile, double scale);
    Heightfield(const Heightfield&) = delete;

    /// In the world's coordinates, up to one spacing outside the shape.
    [[nodiscard]] double heightAt(const osg::Vec2d& point) const;
    [[nodiscard]] osg::Vec3d normalAt(const osg::Vec2d& point) const;
    [[nodiscard]] bool isHoleAt(const osg::Vec2d& point) const;

    [[nodiscard]] const core::Rect& tile() const { return tile_; }
    [[nodiscard]] double spacing() const { return grid_.spacing; }
    /// The point of the world that is the shape's own origin.
    [[nodiscard]] const osg::Vec3d& centre() const { return centre_; }
    [[nodiscard]] btHeightfieldTerrainShape& shape() { return *shape_; }
    [[nodiscard]] bool isSameAs(const Heightfield& other) const {
        return heights_ == other.heights_ && holes_ == other.holes_;
    }

private:
    [[nodiscard]] world::Facet facetAt(const osg::Vec2d& point) const;
    [[nodiscard]] std::array<float, 3> heightsOf(const world::Facet& facet) const;

    core::Rect tile_;
    core::Grid grid_;
    std::vector<float> heights_;
    std::vector<std::uint8_t> holes_;  ///< For each point of the grid, of the quad north-east of it. Empty if none is.
    std::vector<float> inner_;         ///< Without the outermost ring. The shape points into it.
    osg::Vec3d centre_;
    std::optional<HoledShape> shape_;
};

}  // namespace farshore::physics
