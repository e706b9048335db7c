#pragma once

#include <memory>
#include <optional>

#include <osg/Vec3d>

#include "components/core/log.hpp"
#include "components/world/source.hpp"

class btCollisionObject;
class btDynamicsWorld;
class btManifoldPoint;
class btVector3;
struct btCollisionObjectWrapper;

namespace farshore::physics {

struct Stage;

struct CollisionOptions {
    core::Log log;
    osg::Vec3d origin;         ///< The point of the world that is Bullet's (0, 0, 0) at first.
    double unitsPerMetre = 1;  ///< Bullet's, whatever the world's are.
    double reachMetres = 32;   ///< How far round each body the world is solid, from 0 to 4096.
    int workers = 1;           ///< With none, only `load` builds anything.
    float friction = 0.8F;
    float restitution = 0;
    int group = 2;  ///< Bullet's collision filter: `StaticFilter`, and a mask of all but that.
    int mask = ~2;
};

/// Keeps a world's ground and objects in a game's Bullet world, round every dynamic, kinematic or character body in
/// it. Bullet's z is up. Call it from the thread that steps that world, between steps, and destroy it first.
class Collision {
public:
    /// Throws std::invalid_argument for an option outside its range.
    Collision(const std::shared_ptr<const world::WorldSource>& source, btDynamicsWorld& dynamics,
              const CollisionOptions& options = {});
    ~Collision();

    /// Call it before each step. It adds what workers have built, removes what no body is near, and never waits.
    /// A body that could reach ground that is not there yet is held still until it is.
    void update();
    /// The same, but waits until all that is wanted is there: for spawning, teleports and repeatable runs.
    void load();
    /// Has an area solid with no body in it, for as long as the result is kept. Throws std::invalid_argument unless it
    /// is finite and at most 16 km wide.
    [[nodiscard]] std::shared_ptr<const core::Rect> preload(const core::Rect& area);
    /// Whether all of an area is solid, and up to date.
    [[nodiscard]] bool isReady(const core::Rect& area) const;

    // As in `Scene`. They take effect at once, unless a worker must first make a model's shape.

    void place(const world::Object& object);
    void remove(world::ObjectId id);
    void setEnabled(world::ObjectId id, bool enabled);
    /// The source has changed here, and does not announce it. What was there stays until it is built again.
    void invalidate(const core::Rect& area);

    /// Makes another point of the world Bullet's (0, 0, 0), and shifts everything in Bullet's world to match.
    void moveOrigin(const osg::Vec3d& origin);
    [[nodiscard]] osg::Vec3d origin() const;
    [[nodiscard]] btVector3 toBullet(const osg::Vec3d& point) const;
    [[nodiscard]] osg::Vec3d toWorld(const btVector3& point) const;

private:
    friend class Buoyancy;
    [[nodiscard]] const Stage& stage() const;

    struct Inner;
    std::unique_ptr<Inner> inner_;
};

/// The world's object that a ray or a contact met. Nothing for the ground, or for one of the game's own.
[[nodiscard]] std::optional<world::Object> objectOf(const btCollisionObject& met);
[[nodiscard]] bool isGround(const btCollisionObject& met);

/// Keeps bodies from catching on the edges between the ground's triangles. `Collision` makes it Bullet's
/// `gContactAddedCallback` if there is none. A game that sets its own calls this from it, with the same arguments.
bool smoothContact(btManifoldPoint& contact, const btCollisionObjectWrapper* first, int firstPart, int firstIndex,
                   const btCollisionObjectWrapper* second, int secondPart, int secondIndex);

}  // namespace farshore::physics
