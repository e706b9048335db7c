#include "components/scene/residency.hpp"

#include "components/look/noisemap.hpp"
#include "components/objects/heuristics.hpp"
#include "components/terrain/detail.hpp"
#include "components/water/ripplemap.hpp"

namespace farshore::scene {
namespace {

terrain::Renderer::Options groundOptions(const world::WorldInfo& world, const settings::Settings& settings) {
    const settings::Terrain& terrain = settings.terrain;
    // Without paging, objects end with the active grid: a tree's radius is about a twentieth of that.
    const bool paged = objects::pagesAll(terrain);
    return {.cellSize = world.cellSize, .canopyReach = paged ? 0.85 / objects::leastMinSize(terrain) : 20};
}

/// Every scene has the same, so the first has it made in the background.
template <core::Mipmaps (*Make)()>
std::shared_future<core::Mipmaps> sharedMap() {
    static const std::shared_future<core::Mipmaps> map = std::async(std::launch::async, Make);
    return map;
}

}  // namespace

Residency::Residency(const std::shared_ptr<const water::Shore>& shore, const settings::Settings& settings,
                     const SceneOptions& options)
    : source_(*shore->source),
      settings_(settings.terrain),
      hasObjects_(options.parts.objects),
      workshop_(new Workshop(shore, settings, options)),
      pager_(workshop_->queue, workshop_->log,
             options.reference ? SIZE_MAX : static_cast<std::size_t>(settings.paging.memoryBudget) << 20),
      edited_(workshop_->models, workshop_->queue, source_.info().cellSize, settings.terrain, workshop_->log) {
    painter_ = std::make_shared<Painter>(Stores{.layers = workshop_->chunks.layers().arrays(),
                                                .ground = workshop_->chunks.store(),
                                                .groundOptions = groundOptions(source_.info(), settings),
                                                .objects = workshop_->models.store(),
                                                .water = workshop_->water.store(),
                                                .hasWater = !shore->waters.isEmpty(),
                                                .noise = sharedMap<look::makeNoiseMap>(),
                                                .ripples = sharedMap<water::makeRippleMap>()},
                                         options.log);
}

Choice Residency::choose(const Outlook& outlook, std::size_t uploadBytes) {
    render::Uploads uploads;
    pager_.admit(uploadBytes, uploads);
    edited_.admit(pager_, uploads);
    if (!uploads.empty()) painter_->enqueue(std::move(uploads));

    const world::WorldInfo& world = source_.info();
    const terrain::Survey survey{
        .world = world,
        .settings = settings_,
        .viewpoint = outlook.viewpoint,
        .viewingDistance = outlook.style.settings.camera.viewingDistance,
        .activeGrid = terrain::activeGrid(outlook.player, world.cellSize),
        .eyeSoon = outlook.eyeSoon,
        .want = [&](const core::Tile& tile,
                    render::Urgency urgency) { return pager_.want(outlook.id, workshop_->chunks, tile, urgency); },
        .isBackground = outlook.isBackground};
    Choice choice{.ground = terrain::select(survey), .hiddenRevision = edited_.hiddenRevision()};
    choice.water = workshop_->water.select(survey, pager_, outlook.id);
    if (!hasObjects_ || (outlook.isBackground && !outlook.style.settings.cells.preloadInstances)) return choice;
    choice.objects =
        objects::select(survey, choice.ground, pager_, outlook.id, {workshop_->batched, workshop_->unbatched});
    workshop_->groundcover.select(survey, choice.ground, pager_, outlook.id, choice.objects);
    edited_.select(survey, choice.objects);
    if (outlook.style.debugView == DebugView::Collision)
        choice.solids = workshop_->solids.select(survey, outlook.edits, pager_, outlook.id, choice.objects);
    return choice;
}

void Residency::schedule(render::Pager::ViewId view, std::size_t targetBytes, bool onlyInView) {
    targetBytes_ = targetBytes;
    pager_.trim(workshop_->chunks, workshop_->chunks.roomBytes() / 10 * 9);  // The atlas has gaps.
    if (pager_.isNearlyFull() && workshop_->models.dropUnused()) pager_.recountNeeds();
    pager_.schedule(view, targetBytes + painter_->scratchBytes(), onlyInView);
}

PreloadProgress Residency::preload(const Outlook& outlook, std::size_t uploadBytes) {
    const bool isReady = choose(outlook, uploadBytes).complete();
    schedule(outlook.id, targetBytes_);
    const render::Pager::Share share = pager_.shareOf(outlook.id);
    return {true, isReady, share.drawable, isReady ? 0 : share.coming};
}

Selected Residency::count(const Choice& choice, const osg::Vec3d& eye, const world::ObjectEditTree& edits) const {
    Selected selected{.chunks = choice.ground.leaves.size()};
    for (const terrain::Leaf& leaf : choice.ground.leaves) {
        const terrain::Detail detail = terrain::detailOf(leaf.tile.level, settings_);
        selected.terrainVertices += static_cast<std::size_t>(detail.intervals + 1) * (detail.intervals + 1);
        if (detail.compositeSide == 0) continue;
        ++selected.compositeMaps;
        selected.compositePieces += detail.piecesAcross * detail.piecesAcross;
    }
    for (const objects::Shown& shown : choice.objects.shown) {
        const objects::Tally tally = objects::tally(shown, eye, source_.info().cellSize, edits);
        selected.objects += tally.objects;
        selected.mergedObjects += tally.batched;
    }
    return selected;
}

PagingCounters Residency::counters() const {
    PagingCounters counters = pager_.counters();
    counters.compositeMaps = pager_.countComing([this](const render::PageBuilder& builder, const core::Tile& tile) {
        return &builder == &workshop_->chunks && terrain::detailOf(tile.level, settings_).compositeSide > 0;
    });
    return counters;
}

void Residency::edit(world::ObjectId id, const world::ObjectEdit& edit) {
    edited_.apply(id, edit);
    workshop_->solids.noteEdit();
    workshop_->water.edit(id, edit, pager_);
}

void Residency::setShore(std::shared_ptr<const water::Shore> shore, bool everywhere) {
    workshop_->water.setShore(std::move(shore));
    if (everywhere) workshop_->water.invalidate(pager_);
}

void Residency::invalidate(std::span<const core::Rect> areas) {
    const double cellSize = source_.info().cellSize;
    pager_.refresh([&](const render::PageBuilder& builder, const core::Tile& tile) {
        const core::Rect read = tile.area(cellSize).grown(tile.cells() * cellSize * builder.reach());
        return std::ranges::any_of(areas, [&](const core::Rect& area) { return read.overlaps(area); });
    });
}

}  // namespace farshore::scene
