#include "tests/physics/game.hpp"

namespace farshore::physics {

void Game::start(CollisionOptions options) {
    options.log = core::Log([this](const std::string& message) { warnings.push_back(message); });
    dynamics.setGravity({0, 0, static_cast<btScalar>(-9.81 * options.unitsPerMetre)});
    collision.emplace(source, dynamics, options);
}

btRigidBody& Game::add(std::unique_ptr<btCollisionShape> shape, const osg::Vec3d& place, btScalar mass) {
    btVector3 inertia;
    shape->calculateLocalInertia(mass, inertia);
    btMotionState& motion = motions.emplace_back(btTransform(btMatrix3x3::getIdentity(), collision->toBullet(place)));
    btRigidBody& body = bodies.emplace_back(mass, &motion, shapes.emplace_back(std::move(shape)).get(), inertia);
    dynamics.addRigidBody(&body);
    return body;
}

void Game::teleport(btRigidBody& body, const osg::Vec3d& place) const {
    body.setCenterOfMassTransform(btTransform(btMatrix3x3::getIdentity(), collision->toBullet(place)));
}

osg::Vec3d Game::placeOf(const btCollisionObject& body) const {
    return collision->toWorld(body.getWorldTransform().getOrigin());
}

void Game::run(double seconds) {
    for (long step = std::lround(seconds / tick); step > 0; --step) {
        collision->load();
        dynamics.stepSimulation(tick, 0);
    }
}

void Game::loadRound(const osg::Vec3d& place, double reach) {
    const osg::Vec2d point(place.x(), place.y());
    kept = collision->preload(core::Rect{point, point}.grown(reach));
    collision->load();
}

std::optional<RayHit> Game::ray(const osg::Vec3d& from, const osg::Vec3d& to) const {
    btCollisionWorld::ClosestRayResultCallback hit(collision->toBullet(from), collision->toBullet(to));
    hit.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
    dynamics.rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
    if (!hit.hasHit()) return std::nullopt;
    const btVector3& normal = hit.m_hitNormalWorld;
    return RayHit{collision->toWorld(hit.m_hitPointWorld), {normal.x(), normal.y(), normal.z()}, hit.m_collisionObject};
}

int Game::under(double x, double y) const {
    const std::optional<RayHit> hit = ray({x, y, 500}, {x, y, -50});
    if (!hit) return -1;
    return isGround(*hit->met) ? 0 : static_cast<int>(objectOf(*hit->met).value().id);
}

std::shared_ptr<world::Model> table(world::Alpha alpha) {
    const world::Part top{std::make_shared<world::Material>(world::Material{.alpha = alpha}),
                          {{{-1, -1, 1}}, {{1, -1, 1}}, {{1, 1, 1}}, {{-1, 1, 1}}},
                          {0, 1, 2, 0, 2, 3}};
    return std::make_shared<world::Model>("table", std::vector{top});
}

}  // namespace farshore::physics
