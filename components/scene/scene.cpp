#include "components/scene/scene.hpp"

#include <mutex>
#include <thread>
#include <utility>

#include <osg/NodeVisitor>
#include <osg/State>

#include "components/core/require.hpp"
#include "components/scene/intersect.hpp"
#include "components/scene/succession.hpp"
#include "components/settings/schema.hpp"
#include "components/world/checked.hpp"

namespace farshore {
namespace {

std::optional<unsigned> contextOf(const osg::Camera& camera) {
    const osg::GraphicsContext* context = camera.getGraphicsContext();
    if (context == nullptr || context->getState() == nullptr) return std::nullopt;
    return context->getState()->getContextID();
}

/// Held by the caller, who can then read it while culls go on.
std::shared_ptr<const world::WorldSource> sourceOf(scene::Succession& directors) {
    const std::scoped_lock lock(directors.mutex);
    return directors.latest().source;
}

double viewingDistanceOf(scene::Succession& directors) {
    const std::scoped_lock lock(directors.mutex);
    return directors.latest().settings().camera.viewingDistance;
}

scene::Director& withFreshWater(scene::Director& director) {
    director.refreshWater();
    return director;
}

/// The wait between two looks at the workers. It grows while they finish nothing, so as not to take a core from them.
class Pause {
public:
    void note(std::size_t builds) {
        length_ = std::exchange(builds_, builds) == builds ? std::min(length_ * 9 / 8, 40 * shortest) : shortest;
    }

    void wait() const { std::this_thread::sleep_for(length_); }

private:
    static constexpr std::chrono::microseconds shortest{500};
    std::chrono::microseconds length_ = shortest;
    std::size_t builds_ = 0;
};

}  // namespace

Scene::Scene(std::shared_ptr<const world::WorldSource> source, const settings::Settings& settings,
             const SceneOptions& options)
    : directors_(std::make_unique<scene::Succession>(std::move(source), settings, options)) {
    setCullingActive(false);  // Sea and sky go on past the bounds.
}

Scene::~Scene() = default;

void Scene::load(const osg::Camera& camera, Reach reach, const Progress& progress) {
    const osg::MatrixList transforms = getWorldMatrices(&camera);
    const osg::Matrixd modelView = (transforms.empty() ? osg::Matrixd() : transforms.front()) * camera.getViewMatrix();
    if (camera.getViewport() == nullptr) throw std::invalid_argument("Scene::load needs a camera with a viewport");
    core::require(std::isfinite(osg::Matrixd::inverse(modelView).getTrans().length()),
                  "Scene::load needs a finite eye");

    std::optional<std::size_t> builtBefore;
    for (Pause pause;; pause.wait()) {
        std::unique_lock lock(directors_->mutex);
        directors_->finishChange();
        scene::Director& director = directors_->shown();
        director.followSource();
        scene::View& view = director.views.use(camera, contextOf(camera));
        view.viewpoint = director.viewpointOf(camera, modelView, camera.getProjectionMatrix(), *camera.getViewport());
        view.step = {};
        const scene::Choice choice = director.choose(view, SIZE_MAX);
        view.residency->schedule(view.id, director.views.targetBytes(view), reach == Reach::InView);
        if (reach == Reach::InView ? choice.ready() : choice.complete()) return;

        const PagingCounters counters = view.residency->counters();
        lock.unlock();
        pause.note(counters.builds);
        if (!builtBefore) builtBefore = counters.builds;
        if (progress && !progress(counters.builds - *builtBefore, counters.building + counters.uploading)) return;
    }
}

void Scene::prepare(osg::State& state) {
    std::unique_lock lock(directors_->mutex);
    scene::Director& director = directors_->latest();
    director.views.dropOrphans();
    const std::shared_ptr<const scene::Style> style = director.style;
    const std::shared_ptr<scene::Painter> painter = director.views.residencyOf(state.getContextID()).painter();
    lock.unlock();
    state.initializeExtensionProcs();
    render::Gl gl(state);
    painter->prepare(gl, style);
}

std::shared_ptr<const Destination> Scene::preload(const Destination& destination) {
    if (!std::isfinite(destination.eye.length())) throw std::invalid_argument("Scene::preload needs a finite eye");
    auto request = std::make_shared<const Destination>(destination);
    const std::scoped_lock lock(directors_->mutex);
    directors_->cues().destinations.request(request);
    return request;
}

PreloadProgress Scene::progress(const std::shared_ptr<const Destination>& destination) {
    if (!destination) return {};
    const std::scoped_lock lock(directors_->mutex);
    scene::Director& director = directors_->shown();
    director.followSource();
    // While frames are drawn they let chunks through, within their budget. Otherwise there is no frame to spare.
    const bool isDrawn = scene::steadyClock() - director.lastCull < 0.25;
    if (!isDrawn) directors_->finishChange();
    directors_->shown().preload(destination.get(), isDrawn ? 0 : SIZE_MAX);
    const scene::Destinations::Held* held = directors_->cues().destinations.find(*destination);
    return held != nullptr ? held->progress : PreloadProgress{};
}

void Scene::place(const world::Object& object) {
    core::require(world::hasPose(object) && std::isfinite(object.sway),
                  "Scene::place needs a finite position and rotation, and a scale above 0");
    const std::scoped_lock lock(directors_->mutex);
    directors_->edit(object.id, [&](world::ObjectEdit& edit) {
        edit.fate = world::ObjectEdit::Fate::Placed;
        edit.placed = object;
        edit.placed.rotation /= object.rotation.length();
    });
}

void Scene::remove(world::ObjectId id) {
    const std::scoped_lock lock(directors_->mutex);
    directors_->edit(id, [](world::ObjectEdit& edit) { edit = {world::ObjectEdit::Fate::Removed}; });
}

void Scene::setEnabled(world::ObjectId id, bool enabled) {
    const std::scoped_lock lock(directors_->mutex);
    directors_->edit(id, [enabled](world::ObjectEdit& edit) { edit.enabled = enabled; });
}

std::optional<world::Hit> Scene::pick(const osg::Vec3d& start, const osg::Vec3d& end) const {
    std::unique_lock lock(directors_->mutex);
    const std::shared_ptr<const world::WorldSource> source = directors_->latest().source;
    const world::ObjectEditTree edits = directors_->latest().edits;
    lock.unlock();
    return world::pick(*source, edits, start, end);
}

void Scene::setLamp(world::LampId id, const world::Lamp& lamp) {
    if (!std::isfinite(lamp.position.length() + lamp.radius + lamp.intensity) || lamp.radius <= 0 ||
        lamp.intensity < 0) {
        throw std::invalid_argument(
            "Scene::setLamp needs finite numbers, a radius above 0 and an intensity of 0 or more");
    }
    const std::scoped_lock lock(directors_->mutex);
    directors_->cues().lamps[id] = lamp;
}

void Scene::removeLamp(world::LampId id) {
    const std::scoped_lock lock(directors_->mutex);
    directors_->cues().lamps.erase(id);
}

settings::Settings Scene::currentSettings() const {
    const std::scoped_lock lock(directors_->mutex);
    const scene::Director& director = withFreshWater(directors_->latest());
    settings::Settings settings = director.style->chosen;
    settings.water = director.water.options();
    return settings;
}

void Scene::setSettings(const settings::Settings& settings) {
    setSource(sourceOf(*directors_), settings);
}

void Scene::setSource(std::shared_ptr<const world::WorldSource> source, const settings::Settings& settings) {
    const std::scoped_lock lock(directors_->mutex);
    directors_->change(std::move(source), settings);
    dirtyBound();
}

bool Scene::isChanging() const {
    const std::scoped_lock lock(directors_->mutex);
    return directors_->isChanging();
}

water::Surface Scene::waterSurface() const {
    const std::scoped_lock lock(directors_->mutex);
    return water::Surface(withFreshWater(directors_->latest()).water.conditions());
}

settings::Water Scene::waterOptions() const {
    const std::scoped_lock lock(directors_->mutex);
    return withFreshWater(directors_->latest()).water.options();
}

void Scene::setWaterOptions(const settings::Water& options) {
    settings::requireInRange({.water = options});
    const std::scoped_lock lock(directors_->mutex);
    directors_->forEach([&](scene::Director& director) {
        director.water.setOptions(options);
        director.refreshWater();
    });
}

void Scene::setSeaLevel(std::optional<double> level) {
    if (!std::isfinite(level.value_or(0))) throw std::invalid_argument("Scene::setSeaLevel needs a finite level");
    const std::scoped_lock lock(directors_->mutex);
    world::Waters waters = directors_->latest().water.waters();
    waters.seaLevel = level;
    directors_->forEach([&](scene::Director& director) { director.remeasure(waters); });
}

void Scene::setLakeLevel(std::size_t lake, double level) {
    const std::scoped_lock lock(directors_->mutex);
    world::Waters waters = directors_->latest().water.waters();
    if (lake >= waters.lakeLevels.size() || !std::isfinite(level))
        throw std::invalid_argument("Scene::setLakeLevel needs one of the world's lakes, and a finite level");
    waters.lakeLevels[lake] = level;
    directors_->forEach([&](scene::Director& director) { director.remeasure(waters); });
}

void Scene::setClockSpeed(double speed) {
    if (!std::isfinite(speed)) throw std::invalid_argument("Scene::setClockSpeed needs a finite speed");
    const std::scoped_lock lock(directors_->mutex);
    directors_->cues().clock.setSpeed(speed, directors_->cues().simulationTime);
}

double Scene::clockAt(double simulationTime) const {
    const std::scoped_lock lock(directors_->mutex);
    return directors_->cues().clock.at(simulationTime);
}

void Scene::setPlayer(const std::optional<osg::Vec3d>& position) {
    core::require(!position || std::isfinite(position->length()), "Scene::setPlayer needs a finite position");
    const std::scoped_lock lock(directors_->mutex);
    directors_->cues().player = position;
}

void Scene::setHour(double hour) {
    if (!std::isfinite(hour)) throw std::invalid_argument("Scene::setHour needs a finite hour");
    const std::scoped_lock lock(directors_->mutex);
    directors_->cues().hour = hour - 24 * std::floor(hour / 24);
}

void Scene::invalidate(const core::Rect& area) {
    const std::scoped_lock lock(directors_->mutex);
    directors_->forEach([&](scene::Director& director) { director.invalidate(area); });
}

void Scene::setDebugView(DebugView view) {
    const std::scoped_lock lock(directors_->mutex);
    directors_->setDebugView(view);
}

DebugView Scene::debugView() const {
    const std::scoped_lock lock(directors_->mutex);
    return directors_->cues().debugView;
}

void Scene::setFrozen(bool isFrozen) {
    const std::scoped_lock lock(directors_->mutex);
    directors_->cues().isFrozen = isFrozen;
}

std::optional<ObjectReport> Scene::explain(const osg::Camera& camera, const world::Hit& hit) const {
    if (!hit.object) return std::nullopt;
    const std::shared_ptr<const world::Model> model = sourceOf(*directors_)->readModel(hit.object->model);
    const std::scoped_lock lock(directors_->mutex);
    scene::Director& director = directors_->latest();
    const scene::View* view = director.views.find(camera);
    if (view == nullptr) return std::nullopt;
    return director.explain(*view, *hit.object, *model);
}

void Scene::setTimingPasses(bool isTiming) {
    const std::scoped_lock lock(directors_->mutex);
    directors_->cues().timesPasses = isTiming;
}

Selected Scene::selected(const osg::Camera& camera) const {
    const std::scoped_lock lock(directors_->mutex);
    scene::Director& director = directors_->shown();
    const scene::View* view = director.views.find(camera);
    return view != nullptr ? director.selected(*view) : Selected{};
}

Drawn Scene::drawn(const osg::Camera& camera) const {
    const std::scoped_lock lock(directors_->mutex);
    const scene::View* view = directors_->shown().views.find(camera);
    if (view == nullptr) return {};
    const std::scoped_lock drawing(view->counts->mutex);
    Drawn drawn = view->counts->latest;
    drawn.ready = view->ready;
    return drawn;
}

PagingCounters Scene::paging() const {
    const std::scoped_lock lock(directors_->mutex);
    PagingCounters sum;
    directors_->latest().views.forEachResidency(
        [&](const scene::Residency& residency) { sum += residency.counters(); });
    return sum;
}

void Scene::traverse(osg::NodeVisitor& visitor) {
    if (osgUtil::CullVisitor* culling = visitor.asCullVisitor()) {
        nodes::Pieces pieces = nodes::takeChildren(*this, *culling);  // Their callbacks may call us.
        const std::scoped_lock lock(directors_->mutex);
        directors_->cull(*culling, std::move(pieces));
        return;
    }
    if (osgUtil::IntersectionVisitor* intersecting = visitor.asIntersectionVisitor()) {
        scene::intersect(*intersecting, std::bind_front(&Scene::pick, this), viewingDistanceOf(*directors_));
    }
    Group::traverse(visitor);
}

osg::BoundingSphere Scene::computeBound() const {
    // Viewers take their home position from it, some four radii away, and must then be above the ground and in sight
    // of it. Nothing is culled by it.
    const std::scoped_lock lock(directors_->mutex);
    const scene::Director& director = directors_->latest();
    const osg::BoundingBoxd bounds = director.bounds();
    const double largest = director.settings().camera.viewingDistance / 12;
    if (bounds.radius() <= largest) return osg::BoundingBox(bounds);
    return {osg::Vec3d(bounds.center().x(), bounds.center().y(), bounds.zMax()), static_cast<float>(largest)};
}

void Scene::releaseGLObjects(osg::State* state) const {
    Group::releaseGLObjects(state);
    const std::scoped_lock lock(directors_->mutex);
    directors_->release(state);
}

}  // namespace farshore
