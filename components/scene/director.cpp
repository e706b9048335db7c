#include "components/scene/director.hpp"

#include <chrono>

#include <osgUtil/CullVisitor>

#include "components/look/skybox.hpp"
#include "components/look/slots.hpp"
#include "components/objects/bakecache.hpp"
#include "components/render/pass.hpp"
#include "components/settings/schema.hpp"
#include "components/world/checked.hpp"

namespace farshore::scene {
namespace {

settings::Settings withoutShortcuts(settings::Settings settings) {
    settings.look.groundError = 0.05;
    settings.look.objectError = 0;
    settings.paging.occlusionCulling = false;
    return settings;
}

objects::ModelLibrary::Bake bakerFor(const settings::Settings& settings,
                                     const std::optional<std::filesystem::path>& folder) {
    if (settings.look.objectError <= 0) return {};
    if (!folder || settings.paging.diskCacheSize == 0) return objects::bake;
    const auto cache = std::make_shared<core::DiskCache>(*folder, std::size_t{1 << 20} * settings.paging.diskCacheSize);
    return [cache](const world::Model& model) { return objects::bakeOrRecall(model, *cache); };
}

LookFiles lookFilesOf(const settings::Look& look, const SceneOptions& options) {
    return {look::watchSlots(look, options.log), look::loadSkybox(look, options.log), options.waterMaterial};
}

/// A skybox that cannot be read gives way to the sky.
settings::Settings asDrawn(const settings::Settings& chosen, const SceneOptions& options, const LookFiles& files) {
    settings::requireInRange(chosen);
    settings::Settings settings = options.reference ? withoutShortcuts(chosen) : chosen;
    if (!files.skybox) settings.look.skybox.path.clear();
    settings.look.sky = settings.look.sky && options.parts.sky;
    return settings;
}

}  // namespace

double steadyClock() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Director::Director(std::shared_ptr<const world::WorldSource> worldSource, const settings::Settings& chosen,
                   SceneOptions sceneOptions)
    : source(world::checked(std::move(worldSource))),
      world(source->info()),
      options(std::move(sceneOptions)),
      lookFiles(lookFilesOf(chosen.look, options)),
      settings(asDrawn(chosen, options, lookFiles)),
      effects(settings),
      water(source, settings, options.log),
      views([this] { return makeResidency(); }),
      destinations(settings.cells) {
    if (!options.parts.water) water.remeasure(world::Waters({}));
}

std::unique_ptr<Residency> Director::makeResidency() {
    auto residency = std::make_unique<Residency>(water.conditions().shore, settings, lookFiles, options,
                                                 bakerFor(settings, options.cacheFolder));
    for (const auto& [id, edit] : edits) residency->edit(id, edit);
    unsettleDestinations();
    return residency;
}

void Director::reconfigure(const settings::Settings& chosen) {
    views.clear();
    lookFiles = lookFilesOf(chosen.look, options);
    settings = asDrawn(chosen, options, lookFiles);
    effects = look::Effects(settings);
    destinations.reconfigure(settings.cells);
    unsettleDestinations();
    water.setOptions(settings.water);
    refreshWater();
}

osg::BoundingBoxd Director::bounds() const {
    return {{world.area.min, world.lowest}, {world.area.max, world.highest}};
}

render::Viewpoint Director::viewpointOf(const osg::Matrixd& modelView, const osg::Matrixd& projection,
                                        const osg::Viewport& viewport) const {
    return {modelView,
            projection,
            std::max(1, static_cast<int>(viewport.width())),
            std::max(1, static_cast<int>(viewport.height())),
            settings.camera.nearClip,
            settings.camera.viewingDistance};
}

Choice Director::choose(const View& view, std::size_t uploadBytes) const {
    return view.residency->choose(view.outlook(player, settings.cells), uploadBytes);
}

void Director::cull(osgUtil::CullVisitor& visitor, nodes::Pieces pieces) {
    if (visitor.getViewport() == nullptr || visitor.getState() == nullptr) return;
    const render::Viewpoint viewpoint =
        viewpointOf(*visitor.getModelViewMatrix(), *visitor.getProjectionMatrix(), *visitor.getViewport());
    if (!std::isfinite(viewpoint.eye.length())) return;
    simulationTime = visitor.getFrameStamp() != nullptr ? visitor.getFrameStamp()->getSimulationTime() : 0;
    refreshWater();
    followSource();

    View& view = views.use(*visitor.getCurrentCamera(), visitor.getState()->getContextID());
    view.move(viewpoint, simulationTime, world.cellSize);
    view.frames += clock.speed();
    if (!view.easel || !view.easel->fits(viewpoint)) {
        view.easel = std::make_shared<Easel>(viewpoint, settings.video.antialiasing, effects);
    }

    const Choice choice = choose(view, static_cast<std::size_t>(settings.paging.uploadBudget * (1 << 20)));
    view.ready = choice.ready();
    const std::shared_ptr<Frame> frame = frameOf(*this, view, choice);
    frame->pieces = std::move(pieces.all);
    view.easel->reserve(frame->water);
    view.residency->schedule(view.id, views.targetBytes(view));
    preload(nullptr, 0);
    lastCull = steadyClock();

    if (visitor.getComputeNearFarMode() != osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR) {
        visitor.updateCalculatedNearFar(*visitor.getModelViewMatrix(), osg::BoundingBox(bounds()));
    }
    render::addPass(
        visitor,
        [painter = view.residency->painter(), frame, easel = view.easel](render::Gl& gl) {
            painter->paint(gl, *frame, *easel);
        },
        pieces.isDynamic);
}

void Director::preload(const Destination* destination, std::size_t uploadBytes) {
    for (const render::Pager::ViewId view : destinations.review(player ? player : views.latestEye(), steadyClock())) {
        views.forEachResidency([view](Residency& residency) { residency.forget(view); });
    }
    const Destinations::Held* asked = destination != nullptr ? destinations.find(*destination) : nullptr;
    for (Destinations::Held& held : destinations.held()) {
        if (held.progress.isReady || (destination != nullptr && &held != asked)) continue;
        views.residencyOf(std::nullopt);
        PreloadProgress sum{true, true};
        views.forEachResidency([&](Residency& residency) {
            const PreloadProgress one = residency.preload(held, uploadBytes);
            sum = {true, sum.isReady && one.isReady, sum.built + one.built, sum.left + one.left};
        });
        held.progress = sum;
        return;
    }
}

void Director::unsettleDestinations() {
    for (Destinations::Held& held : destinations.held()) held.progress.isReady = false;
}

void Director::edit(world::ObjectId id, const std::function<void(world::ObjectEdit&)>& change) {
    world::ObjectEdit& edit = edits[id];
    change(edit);
    views.forEachResidency([&](Residency& residency) { residency.edit(id, edit); });
}

void Director::invalidate(const core::Rect& area) {
    water.remeasure(water.waters());  // The shore follows only what the source announces.
    views.forEachResidency([&](Residency& residency) { residency.setShore(water.conditions().shore, false); });
    rebuild({&area, 1});
}

void Director::rebuild(std::span<const core::Rect> areas) {
    views.forEachResidency([&](Residency& residency) { residency.invalidate(areas); });
    unsettleDestinations();
}

void Director::followSource() {
    if (const std::vector<core::Rect> areas = changes.take(); !areas.empty()) rebuild(areas);
}

void Director::refreshWater() {
    if (water.refresh()) remeasure(water.waters());
}

void Director::remeasure(world::Waters waters) {
    water.remeasure(std::move(waters));
    views.forEachResidency([&](Residency& residency) { residency.setShore(water.conditions().shore, true); });
    unsettleDestinations();
}

}  // namespace farshore::scene
