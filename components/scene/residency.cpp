#include "components/scene/residency.hpp"

#include "components/objects/heuristics.hpp"

namespace farshore::scene {
namespace {

terrain::Renderer::Options groundOptions(const world::WorldInfo& world, const settings::Settings& settings) {
    const settings::Terrain& terrain = settings.terrain;
    // Without paging, objects end with the active grid: a tree's radius is about a twentieth of that.
    const bool paged = terrain.distantTerrain && terrain.objectPaging;
    return {.cellSize = world.cellSize, .canopyReach = paged ? 0.85 / objects::leastMinSize(terrain) : 20};
}

}  // namespace

Residency::Residency(const std::shared_ptr<const water::Shore>& shore, const settings::Settings& settings,
                     const LookFiles& lookFiles, const SceneOptions& options, objects::ModelLibrary::Bake bake)
    : source_(*shore->source),
      settings_(settings),
      hasObjects_(options.parts.objects),
      chunks_(source_, settings, options.reference),
      models_(source_, settings.general.anisotropy, std::move(bake)),
      batched_(source_, models_, settings.terrain, true),
      unbatched_(source_, models_, settings.terrain, false),
      groundcover_(source_, models_, settings.groundcover),
      water_(shore),
      queue_(settings.paging.workers > 0 ? settings.paging.workers : jobs::Queue::defaultWorkers(),
             settings.cells.preloadNumThreads),
      pager_(queue_, options.log,
             options.reference ? SIZE_MAX : static_cast<std::size_t>(settings.paging.memoryBudget) << 20),
      edited_(models_, queue_, source_.info().cellSize, settings.terrain, options.log) {
    preloadLayers();
    const Painter::Stores stores{chunks_, groundOptions(source_.info(), settings), models_.store(), water_.store(),
                                 !shore->waters.isEmpty()};
    painter_ = std::make_shared<Painter>(settings, lookFiles, stores, options.log);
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
        .settings = settings_.terrain,
        .viewpoint = outlook.viewpoint,
        .viewingDistance = settings_.camera.viewingDistance,
        .activeGrid = terrain::activeGrid(outlook.player, world.cellSize),
        .eyeSoon = outlook.eyeSoon,
        .want = [&](const core::Tile& tile,
                    render::Urgency urgency) { return pager_.want(outlook.id, chunks_, tile, urgency); },
        .isBackground = outlook.isBackground};
    Choice choice{.ground = terrain::select(survey), .hiddenRevision = edited_.hiddenRevision()};
    choice.water = water_.select(survey, pager_, outlook.id);
    if (!hasObjects_ || (outlook.isBackground && !settings_.cells.preloadInstances)) return choice;
    choice.objects = objects::select(survey, choice.ground, pager_, outlook.id, {batched_, unbatched_});
    groundcover_.select(survey, choice.ground, pager_, outlook.id, choice.objects);
    edited_.select(survey, choice.objects);
    return choice;
}

void Residency::schedule(render::Pager::ViewId view, std::size_t targetBytes, bool onlyInView) {
    targetBytes_ = targetBytes;
    pager_.schedule(view, targetBytes + painter_->scratchBytes(), onlyInView);
}

PreloadProgress Residency::preload(const Destinations::Held& destination, std::size_t uploadBytes) {
    // What is chosen all round depends on the eye alone, so any lens will do.
    const osg::Vec3d& eye = destination.eye;
    const render::Viewpoint viewpoint(osg::Matrixd::translate(-eye), osg::Matrixd::perspective(60, 1, 1, 2), 1, 1, 1,
                                      2);
    const bool isReady = choose({destination.view, viewpoint, eye, eye, true}, uploadBytes).complete();
    schedule(destination.view, targetBytes_);
    const render::Pager::Share share = pager_.shareOf(destination.view);
    return {true, isReady, share.drawable, isReady ? 0 : share.coming};
}

Selected Residency::count(const Choice& choice, const osg::Vec3d& eye, const world::ObjectEdits& edits) const {
    Selected selected{.chunks = choice.ground.leaves.size()};
    for (const terrain::Leaf& leaf : choice.ground.leaves) {
        const terrain::Detail detail = terrain::detailOf(leaf.tile.level, settings_.terrain);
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

void Residency::edit(world::ObjectId id, const world::ObjectEdit& edit) {
    edited_.apply(id, edit);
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
