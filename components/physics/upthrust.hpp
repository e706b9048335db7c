#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "components/physics/hull.hpp"
#include "components/physics/stage.hpp"
#include "components/physics/waterpatch.hpp"

namespace farshore::physics {

/// What the water does to a body, in Bullet's units and axes.
struct Upthrust {
    osg::Vec3d force;
    osg::Vec3d torque;
    bool keepsAwake = false;  ///< It is at the surface, on its way there, or in a current.
};

/// For one step of `seconds`. The body has a mass.
[[nodiscard]] Upthrust upthrustOn(const btRigidBody& body, const Hull& hull, const osg::Vec3d& drag,
                                  const WaterPatch& water, const Stage& stage, double seconds);

}  // namespace farshore::physics
