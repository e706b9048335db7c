#pragma once

#include <deque>
#include <optional>

#include <btBulletDynamicsCommon.h>

#include "components/physics/collision.hpp"
#include "tests/support/formulaworld.hpp"

namespace farshore::physics {

inline constexpr btScalar tick = 1.0F / 60;

struct RayHit {
    osg::Vec3d position;
    osg::Vec3d normal;
    const btCollisionObject* met;
};

/// A game with a Bullet world of its own. Places are the world's, and sizes Bullet's.
struct Game {
    /// Call it once the source is as the test wants it.
    void start(CollisionOptions options = {});

    btRigidBody& add(std::unique_ptr<btCollisionShape> shape, const osg::Vec3d& place, btScalar mass);
    btRigidBody& addBall(const osg::Vec3d& place) { return add(std::make_unique<btSphereShape>(0.5F), place, 10); }
    void teleport(btRigidBody& body, const osg::Vec3d& place) const;
    [[nodiscard]] osg::Vec3d placeOf(const btCollisionObject& body) const;

    /// With a `load` before each step.
    void run(double seconds);
    void loadRound(const osg::Vec3d& place, double reach);
    /// It meets only what is static.
    [[nodiscard]] std::optional<RayHit> ray(const osg::Vec3d& from, const osg::Vec3d& to) const;
    /// The id of the object under a point: 0 for the ground, and -1 for nothing.
    [[nodiscard]] int under(double x, double y) const;
    [[nodiscard]] int statics() const { return dynamics.getNumCollisionObjects() - static_cast<int>(bodies.size()); }

    std::shared_ptr<test::FormulaWorld> source = std::make_shared<test::FormulaWorld>();
    std::vector<std::string> warnings;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::deque<btDefaultMotionState> motions;
    std::deque<btRigidBody> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
    std::optional<Collision> collision;
    std::shared_ptr<const core::Rect> kept;
};

/// A level square from -1 to 1, at a height of 1.
[[nodiscard]] std::shared_ptr<world::Model> table(world::Alpha alpha = world::Alpha::Opaque);

}  // namespace farshore::physics
