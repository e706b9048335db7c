#pragma once

#include <list>

#include <farshore/farshore.hpp>
#include <farshore/physics.hpp>
#include <osg/MatrixTransform>

#include "dynamics.hpp"

namespace game {

/// What the player asks of one step.
struct Input {
    double heading = 0;  ///< In radians, from north towards east.
    double forward = 0;  ///< From -1 to 1.
    bool throws = false;
    bool digs = false;
    bool boards = false;  ///< Steps into the boat if it is near, or out of it.
};

/// A walk round the demo island's harbour. It needs no window.
class Game {
public:
    static constexpr double stepSeconds = 1.0 / 60;
    static inline const osg::Vec2d start{135, -1510};
    static inline const osg::Vec2d door{150, -1520};
    static inline const osg::Vec2d behindDoor{362, -1790};

    explicit Game(const farshore::sources::OpenedWorld& opened);

    /// With `waits`, all ground near the bodies is there before each step, and so every run is the same.
    void step(const Input& input, bool waits);

    [[nodiscard]] osg::Vec3d feet() const;
    [[nodiscard]] osg::Vec3d boatPlace() const { return placeOf(boat_); }
    /// There must be one.
    [[nodiscard]] osg::Vec3d lastCratePlace() const { return placeOf(crates_.back().box); }
    [[nodiscard]] bool isDoorOpen();

    const std::shared_ptr<farshore::world::EditableWorld> world;
    const osg::ref_ptr<farshore::Scene> scene;
    const farshore::world::Queries ground;
    double seconds = 0;

private:
    struct Crate {
        static constexpr float side = 0.6F;

        Crate(btDynamicsWorld& dynamics, const btVector3& place, const osg::ref_ptr<osg::MatrixTransform>& block)
            : box(dynamics, btVector3(side, side, side) / 2, 80, place), node(block) {}

        Box box;
        osg::ref_ptr<osg::MatrixTransform> node;
    };

    [[nodiscard]] osg::Vec3d onGround(const osg::Vec2d& point) const { return {point, ground.heightAt(point)}; }
    [[nodiscard]] osg::Vec3d placeOf(const Box& box) const;
    void standAt(const osg::Vec3d& place);
    void throwCrate(const osg::Vec3d& way);
    void sail(const osg::Vec3d& way, double forward);
    void showBodies();

    Dynamics dynamics_;
    farshore::physics::Collision collision_;
    Walker walker_{dynamics_.world};
    farshore::world::Object sailboat_;
    Box boat_;
    std::list<Crate> crates_;
    farshore::physics::Buoyancy buoyancy_;
    std::shared_ptr<const farshore::Destination> farView_;
    std::shared_ptr<const farshore::core::Rect> farGround_;
    bool isSailing_ = false;
};

/// Plays a fixed route with no window, and prints what happens on the way.
void playRoute(Game& game);

}  // namespace game
