#include "components/objects/selection.hpp"

#include <algorithm>

#include "components/objects/heuristics.hpp"
#include "components/world/onmap.hpp"

namespace farshore::objects {
namespace {

class Selector {
public:
    Selector(const terrain::Survey& survey, render::Pager& pager, render::Pager::ViewId view, const Builders& builders)
        : survey_(survey),
          pager_(pager),
          view_(view),
          builders_(builders),
          cellSize_(survey.world.cellSize),
          pagesAll_(pagesAll(survey.settings)) {}

    Selection run(const terrain::Selection& ground) && {
        for (const terrain::Leaf& leaf : ground.leaves) {
            if (!pagesAll_ && !isActive(leaf.tile)) {
                prepare(leaf);
            } else if (leaf.awaited) {
                standIn(leaf, {});  // Whether this tile will be a leaf is not known yet.
            } else {
                show(leaf);
            }
        }
        for (const terrain::Region& region : ground.soon) prepare(region);
        return std::move(selection_);
    }

private:
    [[nodiscard]] bool isActive(const core::Tile& tile) const {
        return survey_.activeGrid.contains(tile.area(cellSize_));
    }

    [[nodiscard]] const render::PageBuilder& builderFor(bool active) const {
        const bool batching = pagesAll_ && (!active || survey_.settings.objectPagingActiveGrid);
        return batching ? builders_.batched : builders_.unbatched;
    }

    [[nodiscard]] render::Urgency urgencyOf(const terrain::Region& region, bool inView) const {
        return survey_.urgencyOf(region, inView, 0.5F);
    }

    void prepare(const terrain::Region& region) {
        const bool nearActiveGrid =
            region.tile.level <= 1 && survey_.activeGrid.grown(cellSize_).overlaps(region.tile.area(cellSize_));
        if (pagesAll_) pager_.want(view_, builderFor(false), region.tile, urgencyOf(region, false));
        if (nearActiveGrid) pager_.want(view_, builderFor(true), region.tile, urgencyOf(region, false));
    }

    void show(const terrain::Region& region) {
        const bool inView = survey_.maySee(region.bounds);
        const render::Urgency urgency = urgencyOf(region, inView);
        const render::Pager::Answer answer =
            pager_.want(view_, builderFor(isActive(region.tile)), region.tile, urgency);
        if (&builderFor(true) != &builderFor(false)) prepare(region);
        if (answer.coming) selection_.await(inView);

        const auto* batches = static_cast<const Batches*>(answer.page);
        if (batches == nullptr) {
            if (answer.coming) standIn(region, urgency);
        } else if (batches->crowdedRadius > 0) {
            showQuarters(region, batches->crowdedRadius / leastMinSize(survey_.settings));
        } else {
            add(*batches, region.tile, region.distance);
        }
    }

    void showQuarters(const terrain::Region& region, double range) {
        for (const core::Tile& tile : region.tile.children()) {
            const core::Rect area = tile.area(cellSize_);
            const osg::BoundingBoxd bounds({area.min, region.bounds.zMin()}, {area.max, region.bounds.zMax()});
            const double distance = render::distance(survey_.viewpoint.eye, bounds);
            if (distance < std::min(range, survey_.viewingDistance) || isActive(tile)) show({tile, bounds, distance});
        }
    }

    /// Whatever was drawn here before: the same tile built the other way, a part of a larger one, or smaller ones.
    void standIn(const terrain::Region& region, render::Urgency urgency) {
        const auto tryTile = [&](const core::Tile& tile, const core::Tile& part) {
            for (const render::PageBuilder* builder : {&builders_.batched, &builders_.unbatched}) {
                const auto* batches = static_cast<const Batches*>(pager_.borrow(view_, *builder, tile, urgency));
                if (batches == nullptr || batches->crowdedRadius > 0) continue;
                add(*batches, part, region.distance);
                return true;
            }
            return false;
        };
        const core::Tile& tile = region.tile;
        if (tryTile(tile, tile) || tryTile(tile.parent(), tile) || tryTile(tile.parent().parent(), tile)) return;
        for (const core::Tile& child : tile.children()) tryTile(child, child);
    }

    void add(const Batches& batches, const core::Tile& part, double distance) {
        if (batches.isEmpty()) return;
        const double splitsAt = survey_.splittingDistance(part);
        const double splitting = part == batches.tile ? core::smoothstep(1.2, 1.0, distance / splitsAt) : 1;
        selection_.shown.push_back({&batches, part, isActive(part), distance, static_cast<float>(splitting)});
    }

    const terrain::Survey& survey_;
    render::Pager& pager_;
    render::Pager::ViewId view_;
    const Builders& builders_;
    double cellSize_;
    bool pagesAll_;
    Selection selection_;
};

}  // namespace

Selection select(const terrain::Survey& survey, const terrain::Selection& ground, render::Pager& pager,
                 render::Pager::ViewId view, const Builders& builders) {
    return Selector(survey, pager, view, builders).run(ground);
}

bool Shown::includes(world::ObjectId id, const osg::Vec3d& position, double cellSize,
                     const world::ObjectEditTree& edits) const {
    if (part != batches->tile && !part.area(cellSize).contains(world::onMap(position))) return false;
    return batches->content != Batches::Content::FromSource || !edits.of(id).hidesOriginal();
}

Tally tally(const Shown& shown, const osg::Vec3d& eye, double cellSize, const world::ObjectEditTree& edits) {
    const Batches& batches = *shown.batches;
    if (batches.content == Batches::Content::Groundcover) return {};
    const osg::Vec3d origin(batches.tile.area(cellSize).min, 0);
    Tally result;
    for (std::size_t i = 0; i < batches.sightings.size(); ++i) {
        const osg::Vec3d position = origin + batches.sightings[i].position;
        if (!shown.isActive && (position - eye).length() > batches.sightings[i].range) continue;
        if (!shown.includes(batches.sightings[i].id, position, cellSize, edits)) continue;
        ++result.objects;
        if (i < batches.batchedCount) ++result.batched;
    }
    return result;
}

}  // namespace farshore::objects
