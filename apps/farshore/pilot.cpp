#include "apps/farshore/pilot.hpp"

namespace farshore::app {
namespace {

constexpr double eyeMetres = 1.7;
constexpr double walkingMetresPerSecond = 4;
constexpr double slowestFlyingMetresPerSecond = 12;
constexpr double fastFactor = 4;
constexpr double factorPerStep = 1.25;
constexpr double mostSteps = 16;
constexpr double steepestPitch = 1.57;  ///< Short of straight up or down, where the heading would be lost.
constexpr double ceilingMetres = 1e6;   ///< Speed follows height, so a climb would run away.

}  // namespace

Pilot::Pilot(const Pose& start, const world::WorldInfo& info, double nearClip) {
    setWorld(info, nearClip);
    jumpTo(start);
}

void Pilot::setWorld(const world::WorldInfo& info, double nearClip) {
    info_ = &info;
    eyeHeight_ = std::max(eyeMetres * info.unitsPerMetre, 1.5 * nearClip);
}

void Pilot::jumpTo(const Pose& pose) {
    eye_ = pose.eye;
    heading_ = headingOf(pose);
    pitch_ = pitchOf(pose);
    walking_ = false;
}

double Pilot::speed(bool fast, const HeightMap& ground) const {
    // Flying its own height each second, the ground goes by at the same pace from any height.
    const double height = eye_.z() - surfaceOver(ground.at(onMap(eye_)), *info_);
    const double natural = walking_ ? walkingMetresPerSecond * info_->unitsPerMetre
                                    : std::max(height, slowestFlyingMetresPerSecond * info_->unitsPerMetre);
    return natural * std::pow(factorPerStep, speedSteps_) * (fast ? fastFactor : 1);
}

void Pilot::advance(const Controls& controls, double seconds, const HeightMap& ground) {
    walking_ = walking_ != controls.toggleWalking;
    speedSteps_ = std::clamp(speedSteps_ + controls.speedSteps, -mostSteps, mostSteps);
    heading_ += controls.turn.x();
    pitch_ = std::clamp(pitch_ + controls.turn.y(), -steepestPitch, steepestPitch);

    osg::Vec3d way = direction(heading_ + osg::PI_2, 0) * controls.move.x() +
                     direction(heading_, walking_ ? 0 : pitch_) * controls.move.y() +
                     osg::Vec3d(0, 0, walking_ ? 0 : controls.move.z());
    if (way.length2() > 1) way.normalize();
    osg::Vec3d next = eye_ + way * (speed(controls.fast, ground) * seconds);
    next.z() = std::min(next.z(), ceilingMetres * info_->unitsPerMetre);

    const double aboveAll = surfaceOver(info_->highest, *info_) + eyeHeight_;
    const core::Rect known = ground.grid.area();
    if (!known.contains(onMap(next)) && (walking_ || next.z() < aboveAll)) {
        if (!known.contains(onMap(eye_))) return;
        const core::Rect inside = known.grown(-ground.grid.spacing / 4);
        next.x() = std::clamp(next.x(), inside.min.x(), inside.max.x());
        next.y() = std::clamp(next.y(), inside.min.y(), inside.max.y());
    }
    const double height = ground.at(onMap(next));
    next.z() = walking_ ? surfaceOver(height, *info_) + eyeHeight_ : std::max(next.z(), height + eyeHeight_);
    eye_ = next;
}

Pose Pilot::pose() const {
    return {eye_, eye_ + direction(heading_, pitch_) * (100 * info_->unitsPerMetre)};
}

}  // namespace farshore::app
