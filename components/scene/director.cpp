#include "components/scene/director.hpp"

#include <chrono>

#include <osgUtil/CullVisitor>

#include "components/objects/explain.hpp"
#include "components/render/pass.hpp"
#include "components/world/checked.hpp"
#include "components/world/onmap.hpp"

namespace farshore::scene {

double steadyClock() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Director::Director(std::shared_ptr<const world::WorldSource> worldSource, std::shared_ptr<const Style> firstStyle,
                   const SceneOptions& sceneOptions, Cues& sceneCues)
    : source(world::checked(std::move(worldSource))),
      world(source->info()),
      options(sceneOptions),
      cues(sceneCues),
      style(std::move(firstStyle)),
      water(source, settings(), options.log),
      views([this] { return makeResidency(); }) {
    if (!options.parts.water) water.remeasure(world::Waters({}));
}

std::unique_ptr<Residency> Director::makeResidency() {
    auto residency = std::make_unique<Residency>(water.conditions().shore, settings(), options);
    edits.forEach(std::bind_front(&Residency::edit, residency.get()));
    cues.destinations.unsettle();
    return residency;
}

void Director::setStyle(std::shared_ptr<const Style> next) {
    style = std::move(next);
    water.setSettings(settings());
    refreshWater();
    cues.destinations.unsettle();
}

osg::BoundingBoxd Director::bounds() const {
    return {{world.area.min, world.lowest}, {world.area.max, world.highest}};
}

render::Viewpoint Director::viewpointOf(const osg::Camera& camera, const osg::Matrixd& modelView,
                                        const osg::Matrixd& projection, const osg::Viewport& viewport) {
    render::Viewpoint viewpoint(modelView, projection, std::max(1, static_cast<int>(viewport.width())),
                                std::max(1, static_cast<int>(viewport.height())), settings().camera.nearClip,
                                settings().camera.viewingDistance);
    const View* frozen = cues.isFrozen && std::isfinite(viewpoint.eye.length()) ? views.find(camera) : nullptr;
    return frozen != nullptr && frozen->viewpoint ? frozen->viewpoint->shownFrom(viewpoint) : viewpoint;
}

std::size_t Director::uploadBudget() const {
    return static_cast<std::size_t>(settings().paging.uploadBudget * (1 << 20));
}

Choice Director::choose(const View& view, std::size_t uploadBytes) const {
    const render::Viewpoint& viewpoint = *view.viewpoint;
    return view.residency->choose(
        {view.id, viewpoint, view.eyeSoon(settings().cells), cues.player.value_or(viewpoint.eye), *style, edits},
        uploadBytes);
}

const View* Director::cull(osgUtil::CullVisitor& visitor, nodes::Pieces pieces) {
    if (visitor.getViewport() == nullptr || visitor.getState() == nullptr) return nullptr;
    const osg::Camera& camera = *visitor.getCurrentCamera();
    const render::Viewpoint viewpoint =
        viewpointOf(camera, *visitor.getModelViewMatrix(), *visitor.getProjectionMatrix(), *visitor.getViewport());
    if (!std::isfinite(viewpoint.eye.length())) return nullptr;
    cues.simulationTime = visitor.getFrameStamp() != nullptr ? visitor.getFrameStamp()->getSimulationTime() : 0;
    refreshWater();
    followSource();

    View& view = views.use(camera, visitor.getState()->getContextID());
    view.move(viewpoint, cues.simulationTime, world.cellSize);
    view.frames += cues.clock.speed();
    if (Easel easel(viewpoint, settings().video.antialiasing, style->effects);
        !view.easel || !view.easel->isLike(easel))
        view.easel = std::make_shared<Easel>(std::move(easel));

    Choice choice = choose(view, uploadBudget());
    if (style->debugView == DebugView::Collision) choice.objects.shown.clear();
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
    return &view;
}

bool Director::rehearse(osgUtil::CullVisitor& visitor, const View& drawn) {
    // The player is waiting for it, and forgives a longer frame.
    constexpr std::size_t budgets = 8;
    refreshWater();
    followSource();
    View& view = views.use(*visitor.getCurrentCamera(), visitor.getState()->getContextID());
    view.move(*drawn.viewpoint, drawn.seconds, world.cellSize);
    view.frames = drawn.frames;
    view.counts = drawn.counts;
    view.ready = choose(view, budgets * uploadBudget()).ready();
    view.residency->schedule(view.id, drawn.easel->bytes, true);
    render::addPass(
        visitor, [painter = view.residency->painter(), next = style](render::Gl& gl) { painter->prepare(gl, next); },
        false);
    return view.ready;
}

void Director::preload(const Destination* destination, std::size_t uploadBytes) {
    Destinations& destinations = cues.destinations;
    for (const render::Pager::ViewId view :
         destinations.review(cues.player ? cues.player : views.latestEye(), steadyClock())) {
        views.forEachResidency([view](Residency& residency) { residency.forget(view); });
    }
    const Destinations::Held* asked = destination != nullptr ? destinations.find(*destination) : nullptr;
    for (Destinations::Held& held : destinations.held()) {
        if (held.progress.isReady || (destination != nullptr && &held != asked)) continue;
        views.residencyOf(std::nullopt);
        // What is chosen all round depends on the eye alone, so any lens will do.
        const render::Viewpoint anyWay(osg::Matrixd::translate(-held.eye), osg::Matrixd::perspective(60, 1, 1, 2), 1, 1,
                                       1, 2);
        PreloadProgress sum{true, true};
        views.forEachResidency([&](Residency& residency) {
            const PreloadProgress one =
                residency.preload({held.view, anyWay, held.eye, held.eye, *style, edits, true}, uploadBytes);
            sum = {true, sum.isReady && one.isReady, sum.built + one.built, sum.left + one.left};
        });
        held.progress = sum;
        return;
    }
}

auto Director::ask(const View& view, auto question) const {
    auto answer = question(choose(view, 0));
    view.residency->schedule(view.id, views.targetBytes(view));
    return answer;
}

Selected Director::selected(const View& view) const {
    return ask(view, [&](const Choice& choice) { return view.residency->count(choice, view.viewpoint->eye, edits); });
}

ObjectReport Director::explain(const View& view, const world::Object& object, const world::Model& model) const {
    const osg::Vec3d& eye = view.viewpoint->eye;
    const core::Rect activeGrid = terrain::activeGrid(cues.player.value_or(eye), world.cellSize);
    const objects::Subject subject{object, model, edits.of(object.id).showsPlaced(), eye,
                                   activeGrid.contains(world::onMap(object.position))};
    return ask(view, [&](const Choice& choice) {
        return objects::explain(subject, choice.objects, settings(), world.cellSize);
    });
}

void Director::edit(world::ObjectId id, const std::function<void(world::ObjectEdit&)>& change) {
    world::ObjectEdit edit = edits.of(id);
    change(edit);
    edits.set(id, edit);
    views.forEachResidency([&](Residency& residency) { residency.edit(id, edit); });
}

void Director::invalidate(const core::Rect& area) {
    water.remeasure(water.waters());  // The shore follows only what the source announces.
    views.forEachResidency([&](Residency& residency) { residency.setShore(water.conditions().shore, false); });
    rebuild({&area, 1});
}

void Director::rebuild(std::span<const core::Rect> areas) {
    views.forEachResidency([&](Residency& residency) { residency.invalidate(areas); });
    cues.destinations.unsettle();
}

void Director::followSource() {
    if (const std::vector<core::Rect> areas = changes.take(); !areas.empty()) rebuild(areas);
}

void Director::refreshWater() {
    if (water.refresh()) remeasure(water.waters());
}

void Director::remeasure(world::Waters waters) {
    if (!options.parts.water) return;
    water.remeasure(std::move(waters));
    views.forEachResidency([&](Residency& residency) { residency.setShore(water.conditions().shore, true); });
    cues.destinations.unsettle();
}

}  // namespace farshore::scene
