#include "components/physics/colliders.hpp"

namespace farshore::physics {
namespace {

constexpr double touchMetres = 0.1;

void wakeRound(const Collider& collider) {
    struct Waker : btBroadphaseAabbCallback {
        bool process(const btBroadphaseProxy* proxy) override {
            static_cast<const btCollisionObject*>(proxy->m_clientObject)->activate();
            return true;
        }
    } waker;
    btVector3 low;
    btVector3 high;
    collider.getAabb(low, high);
    const btVector3 margin = narrowed(osg::Vec3d(1, 1, 1) * touchMetres * collider.stage.options.unitsPerMetre);
    collider.stage.dynamics.getBroadphase()->aabbTest(low - margin, high + margin, waker);
}

}  // namespace

Collider::Collider(const Stage& where, const osg::Vec3d& position, const osg::Quat& rotation)
    : btRigidBody(0, nullptr, nullptr), stage(where), position_(position) {
    btQuaternion turn;
    for (int axis = 0; axis < 4; ++axis) turn[axis] = static_cast<btScalar>(rotation[axis]);
    setCenterOfMassTransform(btTransform(turn, stage.toBullet(position)));
    setFriction(stage.options.friction);
    setRestitution(stage.options.restitution);
}

void Collider::followOrigin() {
    setCenterOfMassTransform(btTransform(getWorldTransform().getBasis(), stage.toBullet(position_)));
    setInterpolationWorldTransform(getWorldTransform());
}

void Collider::enter(btCollisionShape& shape) {
    setCollisionShape(&shape);
    stage.dynamics.addRigidBody(this, stage.options.group, stage.options.mask);
    wakeRound(*this);
}

void Collider::leave() {
    stage.dynamics.removeRigidBody(this);
    wakeRound(*this);
}

GroundCollider::GroundCollider(const Stage& where, std::unique_ptr<Heightfield> heights)
    : Collider(where, heights->centre(), {}), ground(std::move(heights)) {
    setCollisionFlags(getCollisionFlags() | CF_CUSTOM_MATERIAL_CALLBACK);
    enter(ground->shape());
}

ObjectCollider::ObjectCollider(const Stage& where, Instance shown)
    : Collider(where, shown.object.position, shown.object.rotation),
      instance(std::move(shown)),
      scaled_(&instance.solid->shape(), narrowed(osg::Vec3d(1, 1, 1) * instance.object.scale * where.scale)) {
    enter(scaled_);
}

std::optional<world::Object> objectOf(const btCollisionObject& met) {
    const auto* collider = dynamic_cast<const ObjectCollider*>(&met);
    return collider != nullptr ? std::optional(collider->instance.object) : std::nullopt;
}

bool isGround(const btCollisionObject& met) {
    return dynamic_cast<const GroundCollider*>(&met) != nullptr;
}

}  // namespace farshore::physics
