#pragma once

#include <functional>
#include <memory>
#include <optional>

#include <osg/Group>

#include "components/objects/report.hpp"
#include "components/scene/counters.hpp"
#include "components/scene/debug.hpp"
#include "components/scene/options.hpp"
#include "components/scene/preload.hpp"
#include "components/settings/settings.hpp"
#include "components/water/surface.hpp"
#include "components/world/lamp.hpp"
#include "components/world/pick.hpp"

namespace farshore {

namespace scene {
class Succession;
}

/// How much of a view `Scene::load` waits for.
enum class Reach { InView, AllRound };

/// A whole world as one node: ground, objects, water and sky. Each camera that meets it pages for itself, and is
/// never altered. Its children are the game's own nodes, which share its light, fog, shadows and mirror. Call it from
/// the thread that calls `frame`.
class Scene : public osg::Group {
public:
    /// Gets the chunks built so far and those known to be left. Returning false stops the wait.
    using Progress = std::function<bool(std::size_t built, std::size_t left)>;

    /// Throws std::invalid_argument for a null source, an `info` that makes no sense, or a setting outside its range.
    Scene(std::shared_ptr<const world::WorldSource> source, const settings::Settings& settings,
          const SceneOptions& options = {});

    /// A loading screen's wait: builds all that a camera needs, so that its next frame is at full detail.
    /// It reads the camera's matrices and viewport, and needs no GL context. Without it, detail streams in.
    void load(const osg::Camera& camera, Reach reach = Reach::InView, const Progress& progress = {});

    /// Compiles shaders and uploads what has been built, which the next frame would otherwise do. It needs the context
    /// current, and is the one call that may run on another thread beside `load`.
    void prepare(osg::State& state);

    /// Has the view from a place made ready in the background, for as long as the result is kept and `[Cells]` allows.
    [[nodiscard]] std::shared_ptr<const Destination> preload(const Destination& destination);
    /// Each frame takes preloading further. So does this call: make it every frame while the scene is not drawn.
    [[nodiscard]] PreloadProgress progress(const std::shared_ptr<const Destination>& destination);

    // Edits show in the next frame, however the object is drawn, and last as long as the scene.

    /// Adds an object, or moves and changes the one with its id. A model that is new to the scene shows once a worker
    /// has prepared it. Throws std::invalid_argument unless its numbers are finite and its scale is above 0.
    void place(const world::Object& object);
    /// Until it is placed again.
    void remove(world::ObjectId id);
    /// A disabled object keeps its place, and can be moved.
    void setEnabled(world::ObjectId id, bool enabled);
    /// The first object or ground on a segment. It reads the source, so it is exact whatever is loaded or drawn.
    [[nodiscard]] std::optional<world::Hit> pick(const osg::Vec3d& start, const osg::Vec3d& end) const;

    /// Adds a local light that no object holds, or changes the one with this id, from the next frame on. Throws
    /// std::invalid_argument unless its numbers are finite, its radius is above 0 and its intensity is not below 0.
    void setLamp(world::LampId id, const world::Lamp& lamp);
    void removeLamp(world::LampId id);

    [[nodiscard]] settings::Settings currentSettings() const;
    /// Leads to the picture of a new scene with these, and keeps all that the game has set. Most show in the next
    /// frame. If they need other chunks, the old picture stays until those are ready, or until `load`. Throws
    /// std::invalid_argument for a value outside its setting's range.
    void setSettings(const settings::Settings& settings);
    /// The same for another world, which starts with no edits and its own water levels.
    void setSource(std::shared_ptr<const world::WorldSource> source, const settings::Settings& settings);
    /// Whether the old picture is still up.
    [[nodiscard]] bool isChanging() const;

    /// The surface that is drawn, for any thread. Ask again after a change to options or levels, or `invalidate`.
    [[nodiscard]] water::Surface waterSurface() const;
    /// With the saves of any `Water.ini` in them.
    [[nodiscard]] settings::Water waterOptions() const;
    /// From the next frame on. Throws std::invalid_argument for a value outside its setting's range.
    void setWaterOptions(const settings::Water& options);
    /// None drains the sea. Both throw std::invalid_argument unless the level is finite and the lake is the world's.
    void setSeaLevel(std::optional<double> level);
    void setLakeLevel(std::size_t lake, double level);

    /// Water, wind and clouds move by the world's clock, which is the viewer's simulation time until its speed is
    /// changed. 0 pauses it. Throws std::invalid_argument unless it is finite.
    void setClockSpeed(double speed);
    [[nodiscard]] double clockAt(double simulationTime) const;

    /// The centre of the active grid. With none, each view's eye is the player.
    void setPlayer(const std::optional<osg::Vec3d>& position);
    /// From 0 to 24; noon at first. Throws std::invalid_argument unless it is finite.
    void setHour(double hour);
    /// The source has changed here, and does not announce it. Its chunks are built again, and show as they were until
    /// then.
    void invalidate(const core::Rect& area);

    void setDebugView(DebugView view);
    [[nodiscard]] DebugView debugView() const;
    /// While frozen, each camera pages and culls as it last did, and is free to look at the result from elsewhere.
    void setFrozen(bool isFrozen);
    /// Why an object that `pick` found is or is not shown and batched. None for the ground, or for a camera that has
    /// not met the scene.
    [[nodiscard]] std::optional<ObjectReport> explain(const osg::Camera& camera, const world::Hit& hit) const;
    /// As `SceneOptions::timePasses`, from the next frame on.
    void setTimingPasses(bool isTiming);

    /// Exact after a `load` that reached all round. It visits every object, so it is not for every frame.
    [[nodiscard]] Selected selected(const osg::Camera& camera) const;
    [[nodiscard]] Drawn drawn(const osg::Camera& camera) const;
    [[nodiscard]] PagingCounters paging() const;

    const char* libraryName() const override { return "farshore"; }
    const char* className() const override { return "Scene"; }
    void traverse(osg::NodeVisitor& visitor) override;
    osg::BoundingSphere computeBound() const override;
    void releaseGLObjects(osg::State* state) const override;

protected:
    ~Scene() override;

private:
    std::unique_ptr<scene::Succession> directors_;
};

}  // namespace farshore
