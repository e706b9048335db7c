#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btManifoldPoint.h>

#include "components/physics/colliders.hpp"
#include "components/world/onmap.hpp"

namespace farshore::physics {
namespace {

constexpr double probeSpacings = 0.01;

struct Plane {
    osg::Vec3d point;
    osg::Vec3d normal;
};

/// Bullet meets each triangle alone, so at an edge its normal leans outwards as if nothing lay beyond. That is right
/// only if the ground does fall away there. If not, this gives the plane of the ground beyond.
std::optional<Plane> planeBeyond(const Heightfield& ground, const osg::Vec3d& point, const osg::Vec3d& normal,
                                 const osg::Vec3d& faceNormal) {
    const osg::Vec3d lean = normal - faceNormal * (normal * faceNormal);
    osg::Vec2d way = world::onMap(lean);
    if (way.normalize() < 1e-6) return std::nullopt;
    const osg::Vec2d here = world::onMap(point);
    const osg::Vec2d beyond = here + way * (probeSpacings * ground.spacing());
    if (ground.isHoleAt(beyond)) return std::nullopt;
    const osg::Vec3d probe(beyond, ground.heightAt(beyond));
    if ((probe - osg::Vec3d(here, ground.heightAt(here))) * normal <= 0) return std::nullopt;
    return Plane{probe, ground.normalAt(beyond)};
}

}  // namespace

// Bullet gives the concave shape second.
bool smoothContact(btManifoldPoint& contact, const btCollisionObjectWrapper*, int, int,
                   const btCollisionObjectWrapper* second, int, int) {
    const auto* collider = dynamic_cast<const GroundCollider*>(second->getCollisionObject());
    if (collider == nullptr || second->getCollisionShape()->getShapeType() != TRIANGLE_SHAPE_PROXYTYPE) return false;
    btVector3 face;
    static_cast<const btTriangleShape*>(second->getCollisionShape())->calcNormal(face);
    if (face.z() < 0) face = -face;
    const bool isFromBelow = contact.m_normalWorldOnB.dot(face) < -0.5;
    if (isFromBelow) return false;

    const Heightfield& ground = *collider->ground;
    const btVector3& centre = collider->getWorldTransform().getOrigin();
    const double scale = collider->stage.scale;
    const auto inWorld = [&](const btVector3& point) { return ground.centre() + widened(point - centre) / scale; };
    const auto plane =
        planeBeyond(ground, inWorld(contact.m_positionWorldOnB), widened(contact.m_normalWorldOnB), widened(face));
    if (!plane) return false;
    const double distance = (inWorld(contact.m_positionWorldOnA) - plane->point) * plane->normal;
    contact.m_normalWorldOnB = narrowed(plane->normal);
    contact.m_distance1 = static_cast<btScalar>(distance * scale);
    contact.m_positionWorldOnB = contact.m_positionWorldOnA - contact.m_normalWorldOnB * contact.m_distance1;
    contact.m_localPointB = contact.m_positionWorldOnB - centre;
    return true;
}

}  // namespace farshore::physics
