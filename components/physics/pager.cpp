#include "components/physics/pager.hpp"

#include <cmath>
#include <utility>

#include "components/physics/bodies.hpp"
#include "components/world/onmap.hpp"
#include "components/world/sizeclasses.hpp"

namespace farshore::physics {
namespace {

constexpr double tileMetres = 64;
/// A tile stays until it is this far outside what is wanted, so a body that wanders does not have it built again and
/// again.
constexpr double slackMetres = 16;

/// Of tiles about `tileMetres` wide, with 8 to 256 intervals.
int levelFor(const world::WorldInfo& info) {
    return std::clamp(static_cast<int>(std::lround(std::log2(tileMetres * info.unitsPerMetre / info.cellSize))), -3, 2);
}

}  // namespace

Pager::Pager(const Stage& stage, std::shared_ptr<const world::WorldSource> source, std::shared_ptr<const Solids> solids,
             Objects& objects, jobs::Queue& queue)
    : stage_(stage),
      source_(std::move(source)),
      solids_(std::move(solids)),
      objects_(objects),
      queue_(queue),
      cellSize_(source_->info().cellSize),
      level_(levelFor(source_->info())) {}

void Pager::want(const core::Rect& area, float priority) {
    const core::Tile first = core::Tile::under(area.min / cellSize_, level_);
    const core::Tile last = core::Tile::under(area.max / cellSize_, level_);
    core::forEachTile(area.grown(slackMetres * stage_.metre), level_, cellSize_, [&](const core::Tile& tile) {
        const bool isWanted = tile.x >= first.x && tile.x <= last.x && tile.y >= first.y && tile.y <= last.y;
        const auto found = isWanted ? slots_.try_emplace(tile).first : slots_.find(tile);
        if (found == slots_.end()) return;
        found->second.isKept = true;
        if (isWanted) found->second.priority = std::max(found->second.priority, priority);
    });
}

void Pager::schedule() {
    for (auto each = slots_.begin(); each != slots_.end();) {
        auto& [tile, slot] = *each;
        if (!std::exchange(slot.isKept, false)) {
            if (slot.objects) objects_.removePage(areaOf(tile), *slot.objects);
            each = slots_.erase(each);
            continue;
        }
        // A build that is under way is left to finish, or ground that changes every frame would never be seen.
        if (slot.task) {
            slot.task->setPriority(slot.priority);
        } else if (slot.isStale) {
            start(tile, slot);
        }
        slot.priority = 0;
        ++each;
    }
}

void Pager::start(const core::Tile& tile, Slot& slot) {
    slot.isStale = false;
    slot.task.emplace(queue_, slot.priority,
                      [source = source_, solids = solids_, area = areaOf(tile), scale = stage_.scale,
                       log = stage_.options.log] { return buildPage(*source, *solids, area, scale, log); });
}

void Pager::collect(Patience patience) {
    if (patience == Patience::Wait) {
        for (auto& [tile, slot] : slots_) {
            if (slot.isStale) start(tile, slot);
        }
        while (queue_.runNext()) continue;
    }
    for (auto& [tile, slot] : slots_) {
        if (!slot.task || (patience == Patience::Skip && !slot.task->isDone())) continue;
        install(tile, slot, std::exchange(slot.task, std::nullopt)->take());
    }
}

void Pager::install(const core::Tile& tile, Slot& slot, Page page) {
    if (page.ground && !(slot.ground && slot.ground->ground->isSameAs(*page.ground))) {
        if (slot.ground) liftBodies(stage_, *slot.ground->ground, *page.ground);
        slot.ground = std::make_unique<GroundCollider>(stage_, std::move(page.ground));
    }
    objects_.addPage(areaOf(tile), page.objects);
    if (slot.objects) objects_.removePage(areaOf(tile), *slot.objects);
    slot.objects = std::move(page.objects);
}

void Pager::invalidate(const core::Rect& area) {
    const double overlap = 3 * cellSize_ / world::cellIntervals;
    const core::Rect near = area.grown(std::max(world::objectReachMetres * stage_.metre, overlap));
    const auto standsInArea = [&](const Instance& instance) {
        return area.contains(world::onMap(instance.object.position));
    };
    for (auto& [tile, slot] : slots_)
        slot.isStale |=
            near.overlaps(areaOf(tile)) || (slot.objects && std::ranges::any_of(*slot.objects, standsInArea));
}

template <class Test>
bool Pager::allOver(const core::Rect& area, Test test) const {
    const core::Tile first = core::Tile::under(area.min / cellSize_, level_);
    const core::Tile last = core::Tile::under(area.max / cellSize_, level_);
    for (core::Tile tile = first; tile.y <= last.y; ++tile.y) {
        for (tile.x = first.x; tile.x <= last.x; ++tile.x) {
            const auto found = slots_.find(tile);
            if (found == slots_.end() || !test(found->second)) return false;
        }
    }
    return true;
}

bool Pager::hasGround(const core::Rect& area) const {
    return allOver(area, [](const Slot& slot) { return slot.ground != nullptr; });
}

bool Pager::isCurrent(const core::Rect& area) const {
    return allOver(area, [](const Slot& slot) { return slot.ground && !slot.isStale && !slot.task; });
}

}  // namespace farshore::physics
