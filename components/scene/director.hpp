#pragma once

#include <mutex>
#include <unordered_map>

#include "components/scene/scene.hpp"
#include "components/scene/views.hpp"
#include "components/world/changes.hpp"
#include "components/world/clock.hpp"

namespace osgUtil {
class CullVisitor;
}

namespace farshore::scene {

/// All that a Scene holds, and the work of one of its frames.
struct Director {
    Director(std::shared_ptr<const world::WorldSource> worldSource, const settings::Settings& chosen,
             SceneOptions sceneOptions);

    [[nodiscard]] osg::BoundingBoxd bounds() const;
    [[nodiscard]] render::Viewpoint viewpointOf(const osg::Matrixd& modelView, const osg::Matrixd& projection,
                                                const osg::Viewport& viewport) const;

    // These need the mutex.
    void cull(osgUtil::CullVisitor& visitor, nodes::Pieces pieces);
    /// Drops all chunks and shaders, and keeps what the game has set.
    void reconfigure(const settings::Settings& chosen);
    [[nodiscard]] Choice choose(const View& view, std::size_t uploadBytes) const;
    /// Takes one destination further: this one, or else the first that is not ready.
    void preload(const Destination* destination, std::size_t uploadBytes);
    /// Has every destination looked at again.
    void unsettleDestinations();
    void edit(world::ObjectId id, const std::function<void(world::ObjectEdit&)>& change);
    /// For a change that the source does not announce.
    void invalidate(const core::Rect& area);
    void rebuild(std::span<const core::Rect> areas);
    /// Takes up what the source has announced.
    void followSource();
    /// Takes up changed options.
    void refreshWater();
    /// Has all shores measured again.
    void remeasure(world::Waters waters);
    [[nodiscard]] std::unique_ptr<Residency> makeResidency();

    const std::shared_ptr<const world::WorldSource> source;
    const world::WorldInfo& world;
    const SceneOptions options;
    world::PendingChanges changes{*source};
    std::mutex mutex;  ///< Over all below. Cameras may be culled side by side; no worker ever takes it.
    LookFiles lookFiles;
    settings::Settings settings;
    look::Effects effects;
    water::State water;
    world::Clock clock;
    double simulationTime = 0;  ///< Of the last cull.
    Views views;
    Destinations destinations;
    world::ObjectEdits edits;
    std::unordered_map<world::LampId, world::Lamp> lamps;  ///< Those that no object holds.
    std::optional<osg::Vec3d> player;
    double hour = 12;
    double lastCull = -HUGE_VAL;  ///< On the steady clock.
};

/// Seconds.
[[nodiscard]] double steadyClock();

}  // namespace farshore::scene
