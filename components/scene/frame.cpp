#include "components/scene/frame.hpp"

#include "components/objects/lamps.hpp"
#include "components/scene/director.hpp"
#include "components/terrain/occlusion.hpp"
#include "components/world/onmap.hpp"

namespace farshore::scene {
namespace {

std::span<const terrain::Leaf> groundOf(const Director& director, const Choice& choice) {
    return std::span(choice.ground.leaves).first(director.options.parts.terrain ? choice.ground.leaves.size() : 0);
}

void addLamps(Frame& frame, const Director& director, const Choice& choice) {
    std::vector<world::Lamp> lamps =
        objects::lampsOf(choice.objects.shown, frame.direct.viewpoint.eye, director.settings().terrain,
                         director.world.cellSize, director.edits);
    for (const auto& [id, lamp] : director.cues.lamps) lamps.push_back(lamp);
    frame.lamps = std::async(
        std::launch::deferred, [&frame, lamps = std::move(lamps), metre = director.world.unitsPerMetre]() mutable {
            return look::Clusters(std::move(lamps), frame.direct.viewpoint, metre, frame.style->settings);
        });
}

std::vector<MapTile> mapOf(std::span<const terrain::Leaf> leaves, const render::Viewpoint& viewpoint, double cellSize) {
    std::vector<MapTile> map;
    for (const terrain::Leaf& leaf : leaves) {
        using enum MapTile::State;
        const core::Rect area = leaf.tile.area(cellSize);
        map.push_back({area.min - world::onMap(viewpoint.eye), static_cast<float>(area.size().x()),
                       leaf.awaited                  ? Awaited
                       : viewpoint.sees(leaf.bounds) ? InView
                                                     : OutOfView});
    }
    return map;
}

void addShadows(Frame& frame, const Director& director, const Choice& choice, const objects::Situation& situation) {
    const double cellSize = director.world.cellSize;
    const osg::Vec3d towardsLight = frame.light.towardsLight;
    if (director.style->effects.terrainShadows) {
        frame.groundShadows = terrain::planShadows(groundOf(director, choice), frame.direct.viewpoint.eye, towardsLight,
                                                   director.settings(), cellSize);
    }
    if (!director.style->effects.objectShadows) return;
    frame.cascades =
        look::fitCascades(frame.direct.viewpoint, towardsLight, director.settings().shadows, director.world);
    for (const look::Cascade& map : frame.cascades.maps) {
        // Grass has contact shadows alone.
        std::vector<objects::Shown> casters = choice.objects.shown;
        std::erase_if(casters, [&](const objects::Shown& one) {
            return one.batches->content == objects::Batches::Content::Groundcover || one.distance > map.castersWithin;
        });
        frame.casters.push_back(objects::makeDrawList(std::move(casters), map.casters, {}, situation));
    }
}

Sight directSight(const Director& director, const render::Viewpoint& viewpoint, const Choice& choice,
                  const objects::Situation& situation) {
    const terrain::PatchOptions options{director.settings().look.groundError, director.water.hiddenBelow(viewpoint.eye),
                                        director.world.cellSize};
    Sight sight{viewpoint,
                {viewpoint, director.world.unitsPerMetre},
                terrain::makePatches(groundOf(director, choice), viewpoint, options)};
    render::Horizon horizon;
    if (director.settings().paging.occlusionCulling)
        horizon = terrain::horizonOf(sight.ground, choice.ground.leaves, viewpoint, options);
    terrain::cullBlocks(sight.ground, horizon, viewpoint, options);
    sight.objects = objects::makeDrawList(choice.objects.shown, viewpoint, std::move(horizon), situation);
    return sight;
}

/// Hills that hide a thing from the eye also hide the water that would mirror it, so the one horizon serves.
Sight mirroredSight(const Director& director, const render::Viewpoint& viewpoint, const render::Horizon& horizon,
                    const Choice& choice, const objects::Situation& situation) {
    constexpr int withObjects = 2;
    constexpr int withGroundcover = 5;
    const terrain::PatchOptions options{director.settings().look.groundError, viewpoint.mirror.value_or(0),
                                        director.world.cellSize};
    Sight sight{viewpoint,
                {viewpoint, director.world.unitsPerMetre},
                terrain::makePatches(groundOf(director, choice), viewpoint, options)};
    terrain::cullBlocks(sight.ground, horizon, viewpoint, options);
    std::vector<objects::Shown> shown = choice.objects.shown;
    std::erase_if(shown, [detail = director.water.options().reflectionDetail](const objects::Shown& one) {
        return detail <
               (one.batches->content == objects::Batches::Content::Groundcover ? withGroundcover : withObjects);
    });
    sight.objects = objects::makeDrawList(std::move(shown), viewpoint, horizon, situation);
    return sight;
}

}  // namespace

std::shared_ptr<Frame> frameOf(const Director& director, const View& view, const Choice& choice) {
    const render::Viewpoint& viewpoint = *view.viewpoint;
    const osg::Vec3d& eye = viewpoint.eye;
    const world::WorldInfo& world = director.world;
    const settings::Settings& settings = director.settings();
    const look::TimeOfDay time(settings.look, director.cues.hour);
    const double seconds = director.cues.clock.at(view.seconds);
    const objects::Situation situation{world.cellSize, director.cues.player.value_or(eye), choice.hiddenRevision};

    Sight direct = directSight(director, viewpoint, choice, situation);
    water::Plan water = director.water.plan(viewpoint, {seconds, view.frames, director.cues.hour}, choice.ground,
                                            direct.objects.horizon, choice.water);
    auto frame = std::make_shared<Frame>(Frame{.style = director.style,
                                               .direct = std::move(direct),
                                               .light = {settings.look, time, eye / world.unitsPerMetre, seconds},
                                               .sky = {settings, time, world, eye, seconds},
                                               .wind = {settings, world.unitsPerMetre, eye, situation.player, seconds},
                                               .water = std::move(water),
                                               .counts = view.counts,
                                               .timesPasses = director.cues.timesPasses,
                                               .solids = choice.solids});
    const DebugView debugView = director.style->debugView;
    if (debugView == DebugView::QuadTree) frame->map = mapOf(choice.ground.leaves, viewpoint, world.cellSize);
    if (const auto& mirror = frame->water.mirror; mirror && debugView != DebugView::Overdraw)
        frame->mirrored = mirroredSight(director, *mirror, frame->direct.objects.horizon, choice, situation);
    addLamps(*frame, director, choice);
    addShadows(*frame, director, choice, situation);
    return frame;
}

}  // namespace farshore::scene
