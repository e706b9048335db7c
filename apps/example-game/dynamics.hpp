#pragma once

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletDynamicsCommon.h>

// Plain Bullet, with z up.
namespace game {

struct Dynamics {
    Dynamics() {
        broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&ghostPairs);
        world.setGravity({0, 0, -9.81F});
        world.setForceUpdateAllAabbs(false);
    }

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btGhostPairCallback ghostPairs;
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
};

/// A box that is in a world for as long as it lives.
struct Box {
    Box(btDynamicsWorld& dynamics, const btVector3& halfSize, float kilograms, const btVector3& place)
        : world(dynamics), shape(halfSize), body(kilograms, nullptr, &shape, inertiaOf(shape, kilograms)) {
        body.setCenterOfMassTransform(btTransform(btMatrix3x3::getIdentity(), place));
        world.addRigidBody(&body);
    }
    ~Box() { world.removeRigidBody(&body); }

    static btVector3 inertiaOf(const btCollisionShape& shape, float kilograms) {
        btVector3 inertia;
        shape.calculateLocalInertia(kilograms, inertia);
        return inertia;
    }

    btDynamicsWorld& world;
    btBoxShape shape;
    btRigidBody body;
};

/// The same for someone 1.8 m tall.
struct Walker {
    static constexpr float halfHeight = 0.9F;

    explicit Walker(btDynamicsWorld& dynamics) : world(dynamics) {
        ghost.setCollisionShape(&capsule);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        ghost.setWorldTransform(btTransform::getIdentity());
        world.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
        world.addAction(&controller);
    }
    ~Walker() {
        world.removeAction(&controller);
        world.removeCollisionObject(&ghost);
    }

    btDynamicsWorld& world;
    btCapsuleShapeZ capsule{0.35F, 1.1F};
    btPairCachingGhostObject ghost;
    btKinematicCharacterController controller{&ghost, &capsule, 0.4F, {0, 0, 1}};
};

}  // namespace game
