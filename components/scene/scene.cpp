#include "components/scene/scene.hpp"

#include <mutex>
#include <thread>

#include <osgUtil/CullVisitor>

#include "components/scene/views.hpp"

namespace farshore {
namespace {

settings::Settings withoutShortcuts(settings::Settings settings) {
    settings.look.groundError = 0.05;
    settings.look.objectError = 0;
    return settings;
}

std::optional<unsigned> contextOf(const osg::Camera& camera) {
    const osg::GraphicsContext* context = camera.getGraphicsContext();
    if (context == nullptr || context->getState() == nullptr) return std::nullopt;
    return context->getState()->getContextID();
}

}  // namespace

struct Scene::Inner {
    Inner(std::shared_ptr<const world::WorldSource> worldSource, const settings::Settings& chosen,
          const SceneOptions& options)
        : source(std::move(worldSource)),
          world(source->info()),
          settings(options.reference ? withoutShortcuts(chosen) : chosen),
          views([this, options] {
              return std::make_unique<scene::Residency>(*source, settings, options.log, options.reference);
          }) {}

    [[nodiscard]] osg::BoundingBoxd bounds() const {
        return {{world.area.min, world.lowest}, {world.area.max, world.highest}};
    }

    [[nodiscard]] render::Viewpoint viewpointOf(const osg::Matrixd& modelView, const osg::Matrixd& projection,
                                                const osg::Viewport& viewport) const {
        return {modelView,
                projection,
                std::max(1, static_cast<int>(viewport.width())),
                std::max(1, static_cast<int>(viewport.height())),
                settings.camera.nearClip,
                settings.camera.viewingDistance};
    }

    void cull(osgUtil::CullVisitor& visitor);

    std::shared_ptr<const world::WorldSource> source;
    const world::WorldInfo& world;
    settings::Settings settings;
    std::mutex mutex;  ///< Over all below. Cameras may be culled side by side; no worker ever takes it.
    scene::Views views;
    std::optional<osg::Vec3d> player;
    double hour = 12;
};

void Scene::Inner::cull(osgUtil::CullVisitor& visitor) {
    if (visitor.getViewport() == nullptr || visitor.getState() == nullptr) return;
    const render::Viewpoint viewpoint =
        viewpointOf(*visitor.getModelViewMatrix(), *visitor.getProjectionMatrix(), *visitor.getViewport());
    if (!std::isfinite(viewpoint.eye.length())) return;
    const double seconds = visitor.getFrameStamp() != nullptr ? visitor.getFrameStamp()->getSimulationTime() : 0;

    const std::scoped_lock lock(mutex);
    scene::View& view = views.use(*visitor.getCurrentCamera(), visitor.getState()->getContextID());
    view.move(viewpoint, world.cellSize);
    if (!view.target || !view.target->hasSize(viewpoint.width, viewpoint.height)) {
        view.target = new render::Target(viewpoint.width, viewpoint.height, settings.video.antialiasing);
    }

    scene::Residency& residency = *view.residency;
    scene::Choice choice =
        residency.choose(view.outlook(player), static_cast<std::size_t>(settings.paging.uploadBudget * (1 << 20)));
    view.ready = choice.ready();
    const auto frame = std::make_shared<scene::Frame>(scene::Frame{
        .viewpoint = viewpoint,
        .view = {viewpoint, world.unitsPerMetre},
        .light = {settings, world, viewpoint.eye, hour},
        .sea = {world, viewpoint.eye, seconds},
        .ground = terrain::makePatches(choice.ground.leaves, viewpoint,
                                       {settings.look.groundError, water::hiddenBelow(world, viewpoint.eye)}),
        .objects = objects::makeDrawList(std::move(choice.objects.shown), viewpoint, world.cellSize),
        .counts = view.counts});
    residency.schedule(view.id, views.targetBytes(view));

    if (visitor.getComputeNearFarMode() != osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR) {
        visitor.updateCalculatedNearFar(*visitor.getModelViewMatrix(), osg::BoundingBox(bounds()));
    }
    const std::shared_ptr<scene::Painter>& painter = residency.painter();
    view.target->cull(
        visitor, [painter, frame](render::Gl& gl) { painter->paint(gl, *frame); },
        [painter, frame, target = view.target](render::Gl& gl) { painter->resolve(gl, *frame, *target); });
}

Scene::Scene(std::shared_ptr<const world::WorldSource> source, const settings::Settings& settings,
             const SceneOptions& options)
    : inner_(std::make_unique<Inner>(std::move(source), settings, options)) {
    setCullingActive(false);  // Sea and sky go on past the bounds.
}

Scene::~Scene() = default;

void Scene::load(const osg::Camera& camera, Reach reach, const Progress& progress) {
    const osg::MatrixList transforms = getWorldMatrices(&camera);
    const osg::Matrixd modelView = (transforms.empty() ? osg::Matrixd() : transforms.front()) * camera.getViewMatrix();
    if (camera.getViewport() == nullptr) throw std::invalid_argument("Scene::load needs a camera with a viewport");
    const render::Viewpoint viewpoint =
        inner_->viewpointOf(modelView, camera.getProjectionMatrix(), *camera.getViewport());

    for (std::optional<std::size_t> builtBefore;; std::this_thread::sleep_for(std::chrono::microseconds(500))) {
        std::unique_lock lock(inner_->mutex);
        scene::View& view = inner_->views.use(camera, contextOf(camera));
        view.viewpoint = viewpoint;
        view.step = {};
        const scene::Choice choice = view.residency->choose(view.outlook(inner_->player), SIZE_MAX);
        view.residency->schedule(view.id, inner_->views.targetBytes(view), reach == Reach::InView);
        if (reach == Reach::InView ? choice.ready() : choice.complete()) return;

        const PagingCounters counters = view.residency->counters();
        lock.unlock();
        if (!builtBefore) builtBefore = counters.builds;
        if (progress && !progress(counters.builds - *builtBefore, counters.building + counters.uploading)) return;
    }
}

void Scene::setPlayer(const std::optional<osg::Vec3d>& position) {
    const std::scoped_lock lock(inner_->mutex);
    inner_->player = position;
}

void Scene::setHour(double hour) {
    const std::scoped_lock lock(inner_->mutex);
    inner_->hour = hour;
}

void Scene::invalidate(const core::Rect& area) {
    const std::scoped_lock lock(inner_->mutex);
    inner_->views.forEachResidency([&](scene::Residency& residency) { residency.invalidate(area); });
}

Selected Scene::selected(const osg::Camera& camera) const {
    const std::scoped_lock lock(inner_->mutex);
    const scene::View* view = inner_->views.find(camera);
    if (view == nullptr) return {};
    const Selected selected =
        view->residency->count(view->residency->choose(view->outlook(inner_->player), 0), view->viewpoint->eye);
    view->residency->schedule(view->id, inner_->views.targetBytes(*view));
    return selected;
}

Drawn Scene::drawn(const osg::Camera& camera) const {
    const std::scoped_lock lock(inner_->mutex);
    const scene::View* view = inner_->views.find(camera);
    return view == nullptr ? Drawn{} : Drawn{view->ready, view->counts->drawCalls, view->counts->triangles};
}

PagingCounters Scene::paging() const {
    const std::scoped_lock lock(inner_->mutex);
    PagingCounters sum;
    inner_->views.forEachResidency([&](const scene::Residency& residency) { sum += residency.counters(); });
    return sum;
}

void Scene::traverse(osg::NodeVisitor& visitor) {
    if (osgUtil::CullVisitor* cullVisitor = visitor.asCullVisitor()) inner_->cull(*cullVisitor);
}

osg::BoundingSphere Scene::computeBound() const {
    return osg::BoundingBox(inner_->bounds());
}

void Scene::releaseGLObjects(osg::State* state) const {
    Node::releaseGLObjects(state);
    const std::scoped_lock lock(inner_->mutex);
    inner_->views.release(state);
}

}  // namespace farshore
