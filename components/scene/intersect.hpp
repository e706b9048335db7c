#pragma once

#include <functional>

#include "components/world/pick.hpp"

namespace osgUtil {
class IntersectionVisitor;
}

namespace farshore::scene {

using Pick = std::function<std::optional<world::Hit>(const osg::Vec3d& start, const osg::Vec3d& end)>;

/// Gives each of a visitor's line segment and ray intersectors its first hit. A ray goes as far as `reach`.
void intersect(osgUtil::IntersectionVisitor& visitor, const Pick& pick, double reach);

}  // namespace farshore::scene
