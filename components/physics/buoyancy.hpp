#pragma once

#include <memory>

#include <osg/Vec3d>

class btCollisionShape;
class btRigidBody;

namespace farshore::water {
class Surface;
}

namespace farshore::physics {

class Collision;

struct FloatOptions {
    /// What displaces water, in the body's own space: an open boat's outer hull. By default, the body's shape.
    const btCollisionShape* hull = nullptr;
    /// Drag coefficients along the body's own axes. 1 is a box's; a boat has about 0.1 along its keel.
    osg::Vec3d drag{1, 1, 1};
};

/// Floats bodies on the waves that are drawn, and carries them down rivers. Water is 1,000 kg a cubic metre, so a
/// body's mass and volume give its draught. Destroy it before the `Collision`.
class Buoyancy {
public:
    Buoyancy(const Collision& collision, const water::Surface& surface);
    ~Buoyancy();

    /// Measures the hull now; adding again replaces it. Remove the body before deleting it. Throws
    /// std::invalid_argument if the hull has no volume or a drag is negative.
    void add(btRigidBody& body, const FloatOptions& options = {});
    void remove(const btRigidBody& body);
    /// After a change to the water's options, its levels or the ground.
    void setSurface(const water::Surface& surface);

    /// Call it once before each `stepSimulation`, with the world's clock and its speed. Substeps follow on from there.
    /// Throws std::invalid_argument unless both are finite.
    void update(double seconds, double clockSpeed = 1);

private:
    class Inner;
    std::unique_ptr<Inner> inner_;
};

}  // namespace farshore::physics
