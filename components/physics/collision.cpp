#include "components/physics/collision.hpp"

#include <cmath>

#include <BulletCollision/CollisionDispatch/btManifoldResult.h>

#include "components/core/require.hpp"
#include "components/physics/bodies.hpp"
#include "components/physics/pager.hpp"
#include "components/physics/workers.hpp"
#include "components/world/changes.hpp"
#include "components/world/checked.hpp"

namespace farshore::physics {
namespace {

using core::require;

/// A body needs what it could reach before the next update, and wants what it is heading for.
constexpr double neededSeconds = 0.25;
constexpr double neededMetres = 4;
constexpr double wantedSeconds = 1;

constexpr float neededPriority = 3;
constexpr float wantedPriority = 2;
constexpr float preloadPriority = 1;

constexpr double widestPreloadMetres = 16000;

const CollisionOptions& checked(const CollisionOptions& options) {
    require(std::isfinite(options.origin.length()), "Collision needs a finite origin");
    require(std::isfinite(options.unitsPerMetre) && options.unitsPerMetre > 0, "Collision needs unitsPerMetre above 0");
    require(options.reachMetres >= 0 && options.reachMetres <= 4096, "Collision needs reachMetres from 0 to 4096");
    require(options.workers >= 0, "Collision needs 0 or more workers");
    return options;
}

CollisionOptions withLog(CollisionOptions options, const core::Log& log) {
    options.log = log;
    return options;
}

void checkNumbers(const core::Rect& area) {
    require(!area.min.isNaN() && !area.max.isNaN(), "an area's corners must be numbers");
}

}  // namespace

struct Collision::Inner {
    Inner(const std::shared_ptr<const world::WorldSource>& source, btDynamicsWorld& dynamics,
          const CollisionOptions& options)
        : workers(options.workers, options.log),
          stage{dynamics, withLog(options, workers.log()), source->info().unitsPerMetre},
          solids(std::make_shared<Solids>(source, workers.log())),
          objects(stage, solids, workers.queue()),
          pager(stage, source, solids, objects, workers.queue()),
          holds(stage),
          changes(*source) {}

    void followSource() {
        for (const core::Rect& area : changes.take()) pager.invalidate(area);
    }

    [[nodiscard]] core::Rect neededBy(const Body& body) const {
        return body.sweep(neededSeconds).grown(neededMetres * stage.metre);
    }

    void wantAll(const std::vector<Body>& bodies) {
        const double reach = std::max(stage.options.reachMetres, neededMetres) * stage.metre;
        for (const Body& body : bodies) {
            pager.want(body.sweep(wantedSeconds).grown(reach), wantedPriority);
            if (!pager.isCurrent(neededBy(body))) pager.want(neededBy(body), neededPriority);
        }
        std::erase_if(preloads, [](const auto& preload) { return preload.expired(); });
        for (const auto& preload : preloads) {
            if (const auto area = preload.lock()) pager.want(*area, preloadPriority);
        }
    }

    void update(Patience patience) {
        followSource();
        holds.putBack();
        const std::vector<Body> bodies = bodiesOn(stage);
        wantAll(bodies);
        pager.schedule();
        pager.collect(patience);
        objects.collect(patience);
        for (const Body& body : bodies) {
            const core::Rect needed = neededBy(body);
            holds.set(*body.object, !pager.hasGround(needed) || objects.awaitsNear(needed));
        }
    }

    Workers workers;
    Stage stage;
    std::shared_ptr<const Solids> solids;
    Objects objects;
    Pager pager;
    Holds holds;
    world::PendingChanges changes;
    std::vector<std::weak_ptr<const core::Rect>> preloads;
};

Collision::Collision(const std::shared_ptr<const world::WorldSource>& source, btDynamicsWorld& dynamics,
                     const CollisionOptions& options)
    : inner_(std::make_unique<Inner>(world::checked(source), dynamics, checked(options))) {
    if (gContactAddedCallback == nullptr) gContactAddedCallback = smoothContact;
}

Collision::~Collision() = default;

void Collision::update() {
    inner_->update(Patience::Skip);
}

void Collision::load() {
    inner_->update(Patience::Wait);
}

std::shared_ptr<const core::Rect> Collision::preload(const core::Rect& area) {
    const double widest = widestPreloadMetres * inner_->stage.metre;
    require(std::abs(area.size().x()) <= widest && std::abs(area.size().y()) <= widest,
            "Collision::preload needs a finite area, at most 16 km wide");
    auto kept = std::make_shared<const core::Rect>(area);
    inner_->preloads.push_back(kept);
    return kept;
}

bool Collision::isReady(const core::Rect& area) const {
    checkNumbers(area);
    inner_->followSource();
    return inner_->pager.isCurrent(area) && !inner_->objects.awaitsNear(area);
}

void Collision::place(const world::Object& object) {
    require(world::hasPose(object), "Collision::place needs a finite position and rotation, and a scale above 0");
    world::ObjectEdit edit{world::ObjectEdit::Fate::Placed, inner_->objects.editOf(object.id).enabled, object};
    edit.placed.rotation /= object.rotation.length();
    inner_->objects.setEdit(object.id, edit);
}

void Collision::remove(world::ObjectId id) {
    inner_->objects.setEdit(id, {world::ObjectEdit::Fate::Removed});
}

void Collision::setEnabled(world::ObjectId id, bool enabled) {
    world::ObjectEdit edit = inner_->objects.editOf(id);
    edit.enabled = enabled;
    inner_->objects.setEdit(id, edit);
}

void Collision::invalidate(const core::Rect& area) {
    checkNumbers(area);
    inner_->pager.invalidate(area);
}

void Collision::moveOrigin(const osg::Vec3d& origin) {
    require(std::isfinite(origin.length()), "Collision::moveOrigin needs a finite point");
    shiftOrigin(inner_->stage, origin);
}

osg::Vec3d Collision::origin() const {
    return inner_->stage.origin;
}

btVector3 Collision::toBullet(const osg::Vec3d& point) const {
    return inner_->stage.toBullet(point);
}

osg::Vec3d Collision::toWorld(const btVector3& point) const {
    return inner_->stage.toWorld(point);
}

const Stage& Collision::stage() const {
    return inner_->stage;
}

}  // namespace farshore::physics
