#include "components/physics/upthrust.hpp"

#include <cmath>

namespace farshore::physics {
namespace {

constexpr double kilogramsPerCubicMetre = 1000;
/// Drag acts as if a body went this much faster, so that a slow one stops.
constexpr double creepMetresPerSecond = 0.5;
/// Bobbing makes waves, which take its energy: a share of the damping that would just stop it from swinging.
constexpr double bobDamping = 0.3;

/// Sums the water's pushes on the cells of one body, in the body's own axes.
class Pushes {
public:
    Pushes(const btRigidBody& body, const Hull& hull, const osg::Vec3d& drag, const Stage& stage, double seconds)
        : body_(body),
          basis_(body.getWorldTransform().getBasis()),
          up_(widened(basis_.getRow(2))),
          velocity_(own(body.getLinearVelocity())),
          spin_(own(body.getAngularVelocity())),
          density_(kilogramsPerCubicMetre / std::pow(stage.options.unitsPerMetre, 3)),
          gravity_(std::max<double>(-stage.dynamics.getGravity().z(), 0)),
          creep_(creepMetresPerSecond * stage.options.unitsPerMetre),
          seconds_(seconds) {
        for (int axis = 0; axis < 3; ++axis) {
            cellHeight_ += std::abs(up_[axis]) * hull.cellSize[axis];
            dragPerLength_[axis] = drag[axis] / (2 * (hull.box._max[axis] - hull.box._min[axis]));
        }
        double volume = 0;
        for (const Hull::Cell& cell : hull.cells) volume += cell.volume;
        const double draught =
            std::min(1 / (body.getInvMass() * density_ * volume), 1.0) * Hull::cellsAcross * cellHeight_;
        bobSeconds_ = gravity_ > 0 ? 2 * bobDamping * std::sqrt(draught / gravity_) : 0;
    }

    /// The cell's centre is `depth` under water that moves at `current`.
    void add(const Hull::Cell& cell, double depth, const btVector3& current) {
        const double share = std::min(0.5 + depth / cellHeight_, 1.0);
        isUnder_ &= share == 1;
        if (share <= 0) return;
        const osg::Vec3d arm = cell.centre - up_ * ((1 - share) * cellHeight_ / 2);
        const osg::Vec3d slip = velocity_ + (spin_ ^ arm) - own(current);
        const double displaced = density_ * cell.volume * share;
        const double spring = share < 1 ? density_ * gravity_ * cell.volume / cellHeight_ : 0;
        const osg::Vec3d resistance = dragPerLength_ * (displaced * (slip.length() + creep_));
        const osg::Vec3d push = up_ * (displaced * gravity_ - spring * bobSeconds_ * (slip * up_)) -
                                osg::componentMultiply(resistance, slip);
        force_ += push;
        torque_ += arm ^ push;
        displaced_ += displaced;
        stiffness_ += seconds_ * spring * (bobSeconds_ + seconds_) * yieldAt(arm, up_);
        for (int axis = 0; axis < 3; ++axis) {
            osg::Vec3d way;
            way[axis] = 1;
            dragStiffness_[axis] += seconds_ * resistance[axis] * yieldAt(arm, way);
        }
    }

    [[nodiscard]] Upthrust total(bool isInCurrent) const {
        if (displaced_ == 0) return {};
        // A very light body would be thrown further in one step than it was out of balance. Scaling its weight along
        // with the water's push slows it, and leaves the balance where it is.
        const double stiffness = stiffness_ + std::max({dragStiffness_.x(), dragStiffness_.y(), dragStiffness_.z()});
        const double share = 1 / std::max(stiffness, 1.0);
        const osg::Vec3d weight = widened(body_.getGravity()) / body_.getInvMass();
        return {widened(basis_ * narrowed(force_)) * share - weight * (1 - share),
                widened(basis_ * narrowed(torque_)) * share,
                isInCurrent || !isUnder_ || displaced_ * body_.getInvMass() > 1};
    }

private:
    [[nodiscard]] osg::Vec3d own(const btVector3& vector) const { return widened(vector * basis_); }

    /// The speed that a unit impulse gives to the point that it acts on.
    [[nodiscard]] double yieldAt(const osg::Vec3d& arm, const osg::Vec3d& way) const {
        const osg::Vec3d lever = arm ^ way;
        return body_.getInvMass() + osg::componentMultiply(lever, lever) * widened(body_.getInvInertiaDiagLocal());
    }

    const btRigidBody& body_;
    const btMatrix3x3& basis_;
    osg::Vec3d up_;
    osg::Vec3d velocity_;
    osg::Vec3d spin_;
    double density_;
    double gravity_;
    double creep_;
    double seconds_;
    double cellHeight_ = 0;
    double bobSeconds_ = 0;
    osg::Vec3d dragPerLength_;

    osg::Vec3d force_;
    osg::Vec3d torque_;
    double displaced_ = 0;
    double stiffness_ = 0;
    osg::Vec3d dragStiffness_;
    bool isUnder_ = true;
};

}  // namespace

Upthrust upthrustOn(const btRigidBody& body, const Hull& hull, const osg::Vec3d& drag, const WaterPatch& water,
                    const Stage& stage, double seconds) {
    Pushes pushes(body, hull, drag, stage, seconds);
    const btTransform& transform = body.getWorldTransform();
    const osg::Vec3d centre = stage.toWorld(transform.getOrigin());
    for (const Hull::Cell& cell : hull.cells) {
        const osg::Vec3d point = centre + widened(transform.getBasis() * narrowed(cell.centre)) / stage.scale;
        const auto [height, rise] = water.at(point.x(), point.y());
        const double depth = height - point.z();
        pushes.add(cell, depth * stage.scale,
                   narrowed(osg::Vec3d(water.flow, rise * water.motionAt(depth)) * stage.scale));
    }
    return pushes.total(water.flow != osg::Vec2d());
}

}  // namespace farshore::physics
