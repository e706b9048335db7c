#include "components/physics/objects.hpp"

#include <algorithm>

#include "components/world/onmap.hpp"
#include "components/world/sizeclasses.hpp"

namespace farshore::physics {
namespace {

constexpr float placedPriority = 4;  // Above any page's.

bool isSameSolid(const world::Object& a, const world::Object& b) {
    return a.model == b.model && a.position == b.position && a.rotation == b.rotation && a.scale == b.scale;
}

}  // namespace

void Objects::addPage(const core::Rect& tile, std::span<const Instance> originals) {
    tiles_.push_back(tile);
    for (const Instance& instance : originals) {
        Original& original = originals_[instance.object.id];
        original = {instance, original.pages + 1};
        refresh(instance.object.id);
    }
    refreshPlaced(tile);
}

void Objects::removePage(const core::Rect& tile, std::span<const Instance> originals) {
    tiles_.erase(std::ranges::find(tiles_, tile.min, &core::Rect::min));
    for (const Instance& instance : originals) {
        if (--originals_.at(instance.object.id).pages > 0) continue;
        originals_.erase(instance.object.id);
        refresh(instance.object.id);
    }
    refreshPlaced(tile);
}

world::ObjectEdit Objects::editOf(world::ObjectId id) const {
    const auto found = edits_.find(id);
    return found != edits_.end() ? found->second : world::ObjectEdit();
}

void Objects::setEdit(world::ObjectId id, const world::ObjectEdit& edit) {
    const world::ModelId model = edit.placed.model;
    if (const auto old = awaited_.find(editOf(id).placed.model); old != awaited_.end()) old->second.objects.erase(id);
    edits_[id] = edit;
    std::shared_ptr<Solid> solid = edit.showsPlaced() ? solids_->peek(model) : nullptr;
    placed_.erase(id);
    if (solid) {
        addPlaced(edit.placed, std::move(solid));
    } else if (edit.showsPlaced() && !solids_->isKnownToBeEmpty(model)) {
        const auto make = [solids = solids_, model] { return solids->get(model); };
        if (!awaited_.contains(model)) awaited_.emplace(model, Awaited{{queue_, placedPriority, make}});
        awaited_.at(model).objects[id] = edit.placed;
    }
    refresh(id);
}

void Objects::addPlaced(const world::Object& object, std::shared_ptr<Solid> solid) {
    const core::Rect footprint = footprintOf(object, solid->box());
    placed_[object.id] = {{object, std::move(solid)}, footprint};
}

void Objects::collect(Patience patience) {
    for (auto each = awaited_.begin(); each != awaited_.end();) {
        Awaited& awaited = each->second;
        if (patience == Patience::Skip && !awaited.task.isDone()) {
            ++each;
            continue;
        }
        if (const std::shared_ptr<Solid> solid = awaited.task.take()) {
            for (const auto& [id, object] : awaited.objects) {
                addPlaced(object, solid);
                refresh(id);
            }
        }
        each = awaited_.erase(each);
    }
}

bool Objects::awaitsNear(const core::Rect& area) const {
    const core::Rect near = area.grown(world::objectReachMetres * stage_.metre);
    for (const auto& [model, awaited] : awaited_) {
        for (const auto& [id, object] : awaited.objects) {
            if (near.contains(world::onMap(object.position))) return true;
        }
    }
    return false;
}

const Instance* Objects::wanted(world::ObjectId id) const {
    if (const auto placed = placed_.find(id); placed != placed_.end()) {
        const auto isUnder = [&](const core::Rect& tile) { return tile.overlaps(placed->second.footprint); };
        return std::ranges::any_of(tiles_, isUnder) ? &placed->second.instance : nullptr;
    }
    const auto original = originals_.find(id);
    return original == originals_.end() || editOf(id).hidesOriginal() ? nullptr : &original->second.instance;
}

void Objects::refresh(world::ObjectId id) {
    const Instance* instance = wanted(id);
    if (instance == nullptr) {
        colliders_.erase(id);
    } else if (auto& collider = colliders_[id]; collider && isSameSolid(collider->instance.object, instance->object)) {
        collider->instance.object = instance->object;
    } else {
        collider = std::make_unique<ObjectCollider>(stage_, *instance);
    }
}

void Objects::refreshPlaced(const core::Rect& tile) {
    for (const auto& [id, placed] : placed_) {
        if (placed.footprint.overlaps(tile)) refresh(id);
    }
}

}  // namespace farshore::physics
