#include "components/physics/buoyancy.hpp"

#include <cmath>
#include <map>
#include <stdexcept>
#include <tuple>

#include <BulletCollision/CollisionShapes/btCollisionShape.h>
#include <BulletDynamics/Dynamics/btActionInterface.h>
#include <LinearMath/btAabbUtil2.h>

#include "components/physics/upthrust.hpp"
#include "components/physics/workers.hpp"
#include "components/water/conditions.hpp"
#include "components/world/onmap.hpp"

namespace farshore::physics {
namespace {

/// The first question about a cell of water is slow, so a worker asks it when a body is this near.
constexpr double aheadMetres = 32;

struct Floater {
    btRigidBody* body;
    Hull hull;
    osg::Vec3d drag;
    Upthrust applied;  ///< What Bullet holds of ours among the body's forces.
};

}  // namespace

/// Bullet keeps a body's forces through the substeps of one step, and runs its actions after each.
class Buoyancy::Inner : public btActionInterface {
public:
    Inner(const Stage& stage, const water::Surface& surface)
        : stage_(stage), surface_(surface), workers_(std::min(stage.options.workers, 1), stage.options.log) {
        stage_.dynamics.addAction(this);
    }
    ~Inner() override { stage_.dynamics.removeAction(this); }

    void setSurface(const water::Surface& surface) {
        if (surface.conditions().shore != surface_.conditions().shore) measured_.clear();
        surface_ = surface;
    }

    void startStep(double seconds, double clockSpeed) {
        seconds_ = seconds;
        clockSpeed_ = clockSpeed;
        for (Floater& floater : floaters) floater.applied = {};
        measureAhead();
        push();
    }

    void updateAction(btCollisionWorld*, btScalar step) override {
        step_ = step;
        seconds_ += step * clockSpeed_;
        push();
    }
    void debugDraw(btIDebugDraw*) override {}

    std::vector<Floater> floaters;

private:
    /// Nothing for a body that is not being simulated, or is lost.
    [[nodiscard]] std::optional<osg::BoundingBoxd> boxOf(const Floater& floater) const {
        const btRigidBody& body = *floater.body;
        if (!body.isInWorld() || body.isStaticOrKinematicObject() || body.getInvMass() == 0) return std::nullopt;
        btVector3 low;
        btVector3 high;
        btTransformAabb(narrowed(floater.hull.box._min), narrowed(floater.hull.box._max), 0, body.getWorldTransform(),
                        low, high);
        const osg::BoundingBoxd box(stage_.toWorld(low), stage_.toWorld(high));
        const bool isLost = !std::isfinite(box.radius2()) || box.xMin() == box.xMax() || box.yMin() == box.yMax();
        return isLost ? std::nullopt : std::optional(box);
    }

    [[nodiscard]] Upthrust upthrustOf(const Floater& floater) const {
        const auto box = boxOf(floater);
        if (!box || floater.body->getActivationState() == DISABLE_SIMULATION) return {};
        const core::Rect area{{box->xMin(), box->yMin()}, {box->xMax(), box->yMax()}};
        const auto still = surface_.stillAt(area.centre());
        if (!still || box->zMin() > still->level + surface_.conditions().swell.highestCrest() * stage_.metre) return {};
        Upthrust upthrust;
        stage_.options.log.attempt("a body does not float", [&] {
            const WaterPatch water(surface_, *still, area, seconds_, clockSpeed_);
            upthrust = upthrustOn(*floater.body, floater.hull, floater.drag, water, stage_, step_);
        });
        return upthrust;
    }

    void push() {
        for (Floater& floater : floaters) {
            Upthrust upthrust = upthrustOf(floater);
            if (upthrust.keepsAwake) floater.body->activate();
            if (!floater.body->isActive()) upthrust = {};
            floater.body->applyCentralForce(narrowed(upthrust.force - floater.applied.force));
            floater.body->applyTorque(narrowed(upthrust.torque - floater.applied.torque));
            floater.applied = upthrust;
        }
    }

    void measureAhead() {
        const double cellSize = surface_.conditions().info().cellSize;
        const double ahead = aheadMetres * stage_.metre;
        std::map<core::Tile, std::shared_ptr<jobs::Job>> near;
        for (const Floater& floater : floaters) {
            const auto box = boxOf(floater);
            if (!box) continue;
            const osg::Vec2d centre = world::onMap(box->center());
            const auto still = surface_.stillAt(centre);
            if (!still || box->zMin() > still->level + ahead) continue;
            core::forEachTile(core::Rect{centre, centre}.grown(ahead), 0, cellSize, [&](const core::Tile& cell) {
                if (near.contains(cell)) return;
                const auto old = measured_.find(cell);
                near[cell] = old != measured_.end() ? old->second : measure(cell.area(cellSize).centre());
            });
        }
        measured_ = std::move(near);
    }

    std::shared_ptr<jobs::Job> measure(const osg::Vec2d& point) {
        if (stage_.options.workers == 0) return nullptr;
        return workers_.queue().submit(0, [shore = surface_.conditions().shore, log = workers_.log(), point] {
            log.attempt("a body does not float", [&] { std::ignore = shore->at(point); });
        });
    }

    const Stage& stage_;
    water::Surface surface_;
    double seconds_ = 0;
    double clockSpeed_ = 1;
    double step_ = 1.0 / 60;
    Workers workers_;
    std::map<core::Tile, std::shared_ptr<jobs::Job>> measured_;
};

Buoyancy::Buoyancy(const Collision& collision, const water::Surface& surface)
    : inner_(std::make_unique<Inner>(collision.stage(), surface)) {}

Buoyancy::~Buoyancy() = default;

void Buoyancy::add(btRigidBody& body, const FloatOptions& options) {
    const osg::Vec3d& drag = options.drag;
    if (!std::isfinite(drag.length()) || std::min({drag.x(), drag.y(), drag.z()}) < 0) {
        throw std::invalid_argument("Buoyancy::add needs finite drags of 0 or more");
    }
    Hull hull(options.hull != nullptr ? *options.hull : *body.getCollisionShape());
    if (hull.cells.empty()) throw std::invalid_argument("Buoyancy::add needs a hull with some volume");
    remove(body);
    inner_->floaters.emplace_back(&body, std::move(hull), drag);
}

void Buoyancy::remove(const btRigidBody& body) {
    std::erase_if(inner_->floaters, [&](const Floater& floater) { return floater.body == &body; });
}

void Buoyancy::setSurface(const water::Surface& surface) {
    inner_->setSurface(surface);
}

void Buoyancy::update(double seconds, double clockSpeed) {
    if (!std::isfinite(seconds + clockSpeed)) throw std::invalid_argument("Buoyancy::update needs finite numbers");
    inner_->startStep(seconds, clockSpeed);
}

}  // namespace farshore::physics
