#include "components/physics/bodies.hpp"

#include <cmath>
#include <span>

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>

#include "components/physics/colliders.hpp"

namespace farshore::physics {
namespace {

/// So that a body that has gone wrong does not ask for the whole world.
constexpr double largestRadiusMetres = 1000;
constexpr double fastestMetresPerSecond = 1000;
constexpr double furthestMetres = 1e9;

/// A held character that is further than this from its place has been teleported.
constexpr double teleportMetres = 16;

// Collision flags that Bullet does not use. They stay with a body that leaves the world and comes back.
constexpr int heldFlag = 1 << 29;
constexpr int neverSleptFlag = 1 << 30;

std::span<btCollisionObject*> objectsOn(const Stage& stage) {
    btCollisionObjectArray& objects = stage.dynamics.getCollisionObjectArray();
    return objects.size() == 0 ? std::span<btCollisionObject*>() : std::span(&objects[0], objects.size());
}

bool isCharacter(const btCollisionObject& object) {
    return (object.getCollisionFlags() & btCollisionObject::CF_CHARACTER_OBJECT) != 0;
}

btRigidBody* asDynamic(btCollisionObject& object) {
    return object.isStaticOrKinematicObject() ? nullptr : btRigidBody::upcast(&object);
}

btMotionState* motionOf(btCollisionObject& object) {
    btRigidBody* body = btRigidBody::upcast(&object);
    return body != nullptr ? body->getMotionState() : nullptr;
}

void translate(btCollisionObject& object, const btVector3& way) {
    object.getWorldTransform().getOrigin() += way;
    object.getInterpolationWorldTransform().getOrigin() += way;
}

/// How far the ground at a point has risen into a box that was not under it.
double burialAt(const osg::Vec2d& point, const osg::BoundingBoxd& box, const Heightfield& before,
                const Heightfield& after) {
    const double was = before.heightAt(point);
    return was > box.zMax() || after.isHoleAt(point) ? 0 : after.heightAt(point) - std::max(was, box.zMin());
}

double burialOf(const Body& body, const Heightfield& before, const Heightfield& after) {
    const core::Rect own = body.sweep(0);
    const core::Rect& tile = after.tile();
    if (!own.overlaps(tile)) return 0;
    const osg::Vec2d low(std::max(own.min.x(), tile.min.x()), std::max(own.min.y(), tile.min.y()));
    const osg::Vec2d size = osg::Vec2d(std::min(own.max.x(), tile.max.x()), std::min(own.max.y(), tile.max.y())) - low;
    const int steps = 2 * static_cast<int>(std::ceil(std::max(size.x(), size.y()) / after.spacing()));
    double deepest = 0;
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            const osg::Vec2d point = low + osg::Vec2d(size.x() * column, size.y() * row) / std::max(steps, 1);
            deepest = std::max(deepest, burialAt(point, body.box, before, after));
        }
    }
    return deepest;
}

}  // namespace

core::Rect Body::sweep(double seconds) const {
    const osg::Vec2d way = velocity * seconds;
    return {{box.xMin() + std::min(way.x(), 0.0), box.yMin() + std::min(way.y(), 0.0)},
            {box.xMax() + std::max(way.x(), 0.0), box.yMax() + std::max(way.y(), 0.0)}};
}

std::vector<Body> bodiesOn(const Stage& stage) {
    std::vector<Body> bodies;
    for (btCollisionObject* object : objectsOn(stage)) {
        if (object->isStaticObject() && !object->isKinematicObject() && !isCharacter(*object)) continue;
        btVector3 low;
        btVector3 high;
        object->getCollisionShape()->getAabb(object->getWorldTransform(), low, high);
        const osg::BoundingBoxd box(stage.toWorld(low), stage.toWorld(high));
        if (!(box.center().length() < furthestMetres * stage.metre)) continue;
        if (box.radius() > largestRadiusMetres * stage.metre) continue;
        osg::Vec2d velocity;
        if (const btRigidBody* rigid = btRigidBody::upcast(object))
            velocity = osg::Vec2d(rigid->getLinearVelocity().x(), rigid->getLinearVelocity().y()) / stage.scale;
        const double excess = velocity.length() / (fastestMetresPerSecond * stage.metre);
        bodies.emplace_back(object, box, std::isfinite(excess) ? velocity / std::max(excess, 1.0) : osg::Vec2d());
    }
    return bodies;
}

void liftBodies(const Stage& stage, const Heightfield& before, const Heightfield& after) {
    for (const Body& body : bodiesOn(stage)) {
        if (asDynamic(*body.object) == nullptr && !isCharacter(*body.object)) continue;
        const double burial = burialOf(body, before, after);
        if (burial <= 0) continue;
        translate(*body.object, narrowed({0, 0, burial * stage.scale}));
        stage.dynamics.updateSingleAabb(body.object);
        body.object->activate();
    }
}

void shiftOrigin(Stage& stage, const osg::Vec3d& origin) {
    // A game's motion state may convert with the origin, so it is read before the change and written after.
    std::vector<std::pair<btMotionState*, btTransform>> motions;
    for (btCollisionObject* object : objectsOn(stage)) {
        if (btMotionState* motion = motionOf(*object))
            motion->getWorldTransform(motions.emplace_back(motion, btTransform::getIdentity()).second);
    }
    const osg::Vec3d way = (stage.origin - origin) * stage.scale;
    stage.origin = origin;
    for (auto& [motion, transform] : motions) {
        transform.getOrigin() += narrowed(way);
        motion->setWorldTransform(transform);
    }
    for (btCollisionObject* object : objectsOn(stage)) {
        auto* collider = dynamic_cast<Collider*>(object);
        collider != nullptr ? collider->followOrigin() : translate(*object, narrowed(way));
        stage.dynamics.updateSingleAabb(object);
    }
    // Those of sleeping bodies would reach the solver as they were.
    btDispatcher& dispatcher = *stage.dynamics.getDispatcher();
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
        btPersistentManifold& contacts = *dispatcher.getManifoldByIndexInternal(i);
        if (contacts.getNumContacts() == 0) continue;
        contacts.refreshContactPoints(contacts.getBody0()->getWorldTransform(),
                                      contacts.getBody1()->getWorldTransform());
    }
}

Holds::~Holds() {
    for (btCollisionObject* object : objectsOn(stage_)) set(*object, false);
}

void Holds::putBack() {
    if (characters_.empty()) return;
    for (btCollisionObject* object : objectsOn(stage_)) {
        const auto held = characters_.find(object);
        if (held == characters_.end() || (object->getCollisionFlags() & heldFlag) == 0) continue;
        btVector3& position = object->getWorldTransform().getOrigin();
        if ((stage_.toWorld(position) - held->second).length() > teleportMetres * stage_.metre) continue;
        position = stage_.toBullet(held->second);
        stage_.dynamics.updateSingleAabb(object);
    }
    characters_.clear();
}

void Holds::set(btCollisionObject& body, bool isHeld) {
    const int flags = body.getCollisionFlags();
    const int state = body.getActivationState();
    if (!isHeld) {
        if ((flags & heldFlag) == 0) return;
        body.setCollisionFlags(flags & ~(heldFlag | neverSleptFlag));
        if (asDynamic(body) == nullptr || state != DISABLE_SIMULATION) return;
        body.forceActivationState((flags & neverSleptFlag) != 0 ? DISABLE_DEACTIVATION : ACTIVE_TAG);
        body.setDeactivationTime(0);
    } else if (asDynamic(body) != nullptr) {
        if (state == DISABLE_SIMULATION) return;
        body.setCollisionFlags(flags | heldFlag | (state == DISABLE_DEACTIVATION ? neverSleptFlag : 0));
        body.forceActivationState(DISABLE_SIMULATION);
    } else if (isCharacter(body)) {
        body.setCollisionFlags(flags | heldFlag);
        characters_[&body] = stage_.toWorld(body.getWorldTransform().getOrigin());
    }
}

}  // namespace farshore::physics
