#pragma once

#include "apps/farshore/heightmap.hpp"
#include "apps/farshore/pose.hpp"

namespace farshore::app {

/// What the player did during one frame.
struct Controls {
    osg::Vec3d move;        ///< Right, forward and up, each from -1 to 1.
    osg::Vec2d turn;        ///< Radians right and up.
    double speedSteps = 0;  ///< Clicks of the wheel.
    bool fast = false;
    bool toggleWalking = false;
};

/// An eye that flies or walks, and stays above the ground.
class Pilot {
public:
    /// `info` must outlive it. The eye keeps far enough from the ground that `nearClip` does not cut into it.
    Pilot(const Pose& start, const world::WorldInfo& info, double nearClip);

    /// The same for a world that has been opened again, or another near clip.
    void setWorld(const world::WorldInfo& info, double nearClip);
    /// Flies on from there.
    void jumpTo(const Pose& pose);

    /// Below the world's highest point, the eye does not leave the part of the ground that is known.
    void advance(const Controls& controls, double seconds, const HeightMap& ground);

    [[nodiscard]] Pose pose() const;
    [[nodiscard]] bool walking() const { return walking_; }
    /// In units a second, with a key held.
    [[nodiscard]] double speed(bool fast, const HeightMap& ground) const;

private:
    const world::WorldInfo* info_ = nullptr;
    double eyeHeight_ = 0;
    osg::Vec3d eye_;
    double heading_ = 0;
    double pitch_ = 0;
    double speedSteps_ = 0;
    bool walking_ = false;
};

}  // namespace farshore::app
