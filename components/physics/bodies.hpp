#pragma once

#include <map>
#include <vector>

#include <osg/BoundingBox>

#include "components/physics/heightfield.hpp"
#include "components/physics/stage.hpp"

namespace farshore::physics {

/// One of the game's moving things, in the world's coordinates.
struct Body {
    btCollisionObject* object;
    osg::BoundingBoxd box;
    osg::Vec2d velocity;

    /// What it covers of the map from now until then, if it goes straight on.
    [[nodiscard]] core::Rect sweep(double seconds) const;
};

/// The dynamic, kinematic and character objects of Bullet's world, unless they are lost at no finite place.
[[nodiscard]] std::vector<Body> bodiesOn(const Stage& stage);

/// Lifts the bodies that were above the ground, and that its change would bury.
void liftBodies(const Stage& stage, const Heightfield& before, const Heightfield& after);

/// Changes the stage's origin, and moves all that is on it to match.
void shiftOrigin(Stage& stage, const osg::Vec3d& origin);

/// Keeps bodies still while their ground is missing. It follows no pointer that Bullet's world has not just given, so
/// the game may delete a body at any time.
class Holds {
public:
    explicit Holds(const Stage& stage) : stage_(stage) {}
    Holds(const Holds&) = delete;
    ~Holds();

    /// Undoes the last step of each held character: nothing stops a controller from taking it.
    void putBack();
    /// Holds the body until the next call, or lets it go.
    void set(btCollisionObject& body, bool isHeld);

private:
    const Stage& stage_;
    std::map<const btCollisionObject*, osg::Vec3d> characters_;
};

}  // namespace farshore::physics
