#pragma once

#include <memory>

#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "components/physics/heightfield.hpp"
#include "components/physics/solids.hpp"
#include "components/physics/stage.hpp"

namespace farshore::physics {

/// A static part of the world. It is a rigid body because Bullet's vehicles drive on nothing else.
class Collider : public btRigidBody {
public:
    Collider(const Collider&) = delete;

    /// From its own doubles, so that moving the origin adds no error.
    void followOrigin();

    const Stage& stage;

protected:
    Collider(const Stage& where, const osg::Vec3d& position, const osg::Quat& rotation);

    /// Both wake the bodies that it may touch.
    void enter(btCollisionShape& shape);
    void leave();

private:
    osg::Vec3d position_;
};

/// In Bullet's world for as long as it lasts.
class GroundCollider final : public Collider {
public:
    GroundCollider(const Stage& where, std::unique_ptr<Heightfield> heights);
    ~GroundCollider() override { leave(); }

    const std::unique_ptr<Heightfield> ground;
};

/// In Bullet's world for as long as it lasts.
class ObjectCollider final : public Collider {
public:
    ObjectCollider(const Stage& where, Instance shown);
    ~ObjectCollider() override { leave(); }

    Instance instance;

private:
    btScaledBvhTriangleMeshShape scaled_;
};

}  // namespace farshore::physics
