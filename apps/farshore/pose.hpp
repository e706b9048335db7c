#pragma once

#include <cmath>

#include <osg/Matrixd>

#include "components/world/onmap.hpp"
#include "components/world/source.hpp"

namespace farshore::app {

using world::onMap;

/// An eye and the point it looks at.
using Pose = world::WorldInfo::Start;

/// Far beyond any world, and near enough that a double still tells millimetres apart.
inline constexpr double largestCoordinate = 1e10;

/// Looking this far down puts the horizon in the upper third of a picture 60 degrees high. In radians.
inline constexpr double scenicPitch = -0.21;

/// A unit vector on the map, for radians from north towards east.
[[nodiscard]] inline osg::Vec2d along(double heading) {
    return {std::sin(heading), std::cos(heading)};
}

[[nodiscard]] inline osg::Vec3d direction(double heading, double pitch) {
    return {along(heading) * std::cos(pitch), std::sin(pitch)};
}

[[nodiscard]] inline double headingOf(const Pose& pose) {
    return std::atan2(pose.target.x() - pose.eye.x(), pose.target.y() - pose.eye.y());
}

[[nodiscard]] inline double pitchOf(const Pose& pose) {
    return std::atan2(pose.target.z() - pose.eye.z(), onMap(pose.target - pose.eye).length());
}

/// Straight down, north is at the top. An eye on its own target looks north.
[[nodiscard]] inline osg::Matrixd viewMatrix(const Pose& pose) {
    const osg::Quat turn = osg::Quat(-headingOf(pose), osg::Z_AXIS).inverse() *
                           osg::Quat(osg::PI_2 + pitchOf(pose), osg::X_AXIS).inverse();
    return osg::Matrixd::translate(-pose.eye) * osg::Matrixd::rotate(turn);
}

}  // namespace farshore::app
