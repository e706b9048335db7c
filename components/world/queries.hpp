#pragma once

#include <memory>

#include <osg/Vec3d>

#include "components/world/source.hpp"

namespace farshore::world {

/// The ground at a point, on the triangles of the finest mesh, for any number of threads at once. A question about a
/// cell that is not kept reads the source on the calling thread, so the answer never depends on what is loaded.
///
/// Each throws std::invalid_argument unless the point is within 10^9 cells of the origin, and whatever the source
/// throws.
class Queries {
public:
    explicit Queries(std::shared_ptr<const WorldSource> source);
    ~Queries();

    [[nodiscard]] double heightAt(const osg::Vec2d& point) const;
    /// The triangle's: upwards, and of unit length.
    [[nodiscard]] osg::Vec3d normalAt(const osg::Vec2d& point) const;
    /// The strongest, as an index in `WorldInfo::layers`. Of equals, the lowest.
    [[nodiscard]] LayerId layerAt(const osg::Vec2d& point) const;
    /// A hole has a height, a normal and a layer all the same.
    [[nodiscard]] bool isHoleAt(const osg::Vec2d& point) const;

    /// The source has changed here, and does not announce it. Questions asked after this call get the new ground.
    void invalidate(const core::Rect& area);

private:
    struct Inner;
    std::unique_ptr<Inner> inner_;
};

}  // namespace farshore::world
