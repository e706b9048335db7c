#pragma once

#include <osg/Vec2d>
#include <osg/Vec3d>

namespace farshore::world {

/// Without its height.
[[nodiscard]] inline osg::Vec2d onMap(const osg::Vec3d& point) {
    return {point.x(), point.y()};
}

}  // namespace farshore::world
