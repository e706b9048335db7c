#pragma once

#include <BulletDynamics/Dynamics/btDynamicsWorld.h>

#include "components/physics/collision.hpp"

namespace farshore::physics {

[[nodiscard]] inline btVector3 narrowed(const osg::Vec3d& vector) {
    return {static_cast<btScalar>(vector.x()), static_cast<btScalar>(vector.y()), static_cast<btScalar>(vector.z())};
}

[[nodiscard]] inline osg::Vec3d widened(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// The game's Bullet world, and where it lies in ours.
struct Stage {
    btDynamicsWorld& dynamics;
    CollisionOptions options;
    double metre;                                  ///< In the world's units.
    double scale = options.unitsPerMetre / metre;  ///< Bullet's units in one of the world's.
    osg::Vec3d origin = options.origin;

    [[nodiscard]] btVector3 toBullet(const osg::Vec3d& point) const { return narrowed((point - origin) * scale); }
    [[nodiscard]] osg::Vec3d toWorld(const btVector3& point) const { return origin + widened(point) / scale; }
};

}  // namespace farshore::physics
