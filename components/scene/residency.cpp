#include "components/scene/residency.hpp"

#include "components/look/noisemap.hpp"
#include "components/objects/bakecache.hpp"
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

objects::ModelLibrary::Bake bakerFor(const settings::Settings& settings, const SceneOptions& options) {
    if (settings.look.objectError <= 0) return {};
    if (!options.cacheFolder || settings.paging.diskCacheSize == 0) return objects::bake;
    const auto cache = std::make_shared<core::DiskCache>(
        *options.cacheFolder, std::size_t{1 << 20} * settings.paging.diskCacheSize, options.log);
    return [cache](const world::Model& model, objects::Thrift thrift) {
        return objects::bakeOrRecall(model, *cache, thrift);
    };
}

}  // namespace

Residency::Residency(const std::shared_ptr<const water::Shore>& shore, const settings::Settings& settings,
                     const SceneOptions& options)
    : source_(*shore->source),
      settings_(settings.terrain),
      hasObjects_(options.parts.objects),
      chunks_(source_, settings, options.reference),
      models_(source_, settings.general.anisotropy, bakerFor(settings, options)),
      batched_(source_, models_, settings.terrain, true),
      unbatched_(source_, models_, settings.terrain, false),
      groundcover_(source_, models_, settings.groundcover),
      solids_(source_),
      water_(shore),
      queue_(settings.paging.workers > 0 ? settings.paging.workers : jobs::Queue::defaultWorkers(),
             settings.cells.preloadNumThreads, options.log),
      pager_(queue_, options.log,
             options.reference ? SIZE_MAX : static_cast<std::size_t>(settings.paging.memoryBudget) << 20),
      edited_(models_, queue_, source_.info().cellSize, settings.terrain, options.log) {
    preloadLayers();
    painter_ = std::make_shared<Painter>(Stores{.layers = chunks_.layers().arrays(),
                                                .ground = chunks_.store(),
                                                .groundOptions = groundOptions(source_.info(), settings),
                                                .objects = models_.store(),
                                                .water = water_.store(),
                                                .hasWater = !shore->waters.isEmpty(),
                                                .noise = std::async(std::launch::async, look::makeNoiseMap),
                                                .ripples = std::async(std::launch::async, water::makeRippleMap)},
                                         options.log);
}

/// The first chunk covers the whole world and would otherwise read every layer, one after another.
void Residency::preloadLayers() {
    for (std::size_t id = 0; id < source_.info().layers.size(); ++id) {
        preloads_.push_back(queue_.submit(1e20F, [this, id] {
            try {
                static_cast<void>(chunks_.layers().get(static_cast<world::LayerId>(id)));
            } catch (...) {
                // A chunk that needs this layer tries again, and reports it.
            }
        }));
    }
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
                    render::Urgency urgency) { return pager_.want(outlook.id, chunks_, tile, urgency); },
        .isBackground = outlook.isBackground};
    Choice choice{.ground = terrain::select(survey), .hiddenRevision = edited_.hiddenRevision()};
    choice.water = water_.select(survey, pager_, outlook.id);
    if (!hasObjects_ || (outlook.isBackground && !outlook.style.settings.cells.preloadInstances)) return choice;
    choice.objects = objects::select(survey, choice.ground, pager_, outlook.id, {batched_, unbatched_});
    groundcover_.select(survey, choice.ground, pager_, outlook.id, choice.objects);
    edited_.select(survey, choice.objects);
    if (outlook.style.debugView == DebugView::Collision)
        choice.solids = solids_.select(survey, outlook.edits, pager_, outlook.id, choice.objects);
    return choice;
}

void Residency::schedule(render::Pager::ViewId view, std::size_t targetBytes, bool onlyInView) {
    targetBytes_ = targetBytes;
    pager_.trim(chunks_, chunks_.roomBytes() / 10 * 9);  // The atlas has gaps.
    if (pager_.isNearlyFull() && models_.dropUnused()) pager_.recountNeeds();
    pager_.schedule(view, targetBytes + painter_->scratchBytes(), onlyInView);
}

PreloadProgress Residency::preload(const Outlook& outlook, std::size_t uploadBytes) {
    const bool isReady = choose(outlook, uploadBytes).complete();
    schedule(outlook.id, targetBytes_);
    const render::Pager::Share share = pager_.shareOf(outlook.id);
    return {true, isReady, share.drawable, isReady ? 0 : share.coming};
}

Selected Residency::count(const Choice& choice, const osg::Vec3d& eye, const world::ObjectEdits& edits) const {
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
        return &builder == &chunks_ && terrain::detailOf(tile.level, settings_).compositeSide > 0;
    });
    return counters;
}

void Residency::edit(world::ObjectId id, const world::ObjectEdit& edit) {
    edited_.apply(id, edit);
    solids_.noteEdit();
    water_.edit(id, edit, pager_);
}

void Residency::setShore(std::shared_ptr<const water::Shore> shore, bool everywhere) {
    water_.setShore(std::move(shore));
    if (everywhere) water_.invalidate(pager_);
}

void Residency::invalidate(std::span<const core::Rect> areas) {
    const double cellSize = source_.info().cellSize;
    pager_.refresh([&](const render::PageBuilder& builder, const core::Tile& tile) {
        const core::Rect read = tile.area(cellSize).grown(tile.cells() * cellSize * builder.reach());
        return std::ranges::any_of(areas, [&](const core::Rect& area) { return read.overlaps(area); });
    });
}

}  // namespace farshore::scene
