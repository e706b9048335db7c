#include "components/scene/frame.hpp"

#include "components/objects/lamps.hpp"
#include "components/scene/director.hpp"
#include "components/terrain/occlusion.hpp"

namespace farshore::scene {
namespace {

void addLamps(Frame& frame, const Director& director, const Choice& choice) {
    std::vector<world::Lamp> lamps = objects::lampsOf(
        choice.objects.shown, frame.viewpoint.eye, director.settings.terrain, director.world.cellSize, director.edits);
    for (const auto& [id, lamp] : director.lamps) lamps.push_back(lamp);
    frame.lamps = {std::move(lamps), frame.viewpoint, director.world.unitsPerMetre, director.settings};
}

void addShadows(Frame& frame, const Director& director, const Choice& choice, const objects::Situation& situation) {
    const double cellSize = director.world.cellSize;
    const osg::Vec3d towardsLight = frame.light.towardsLight;
    if (director.effects.terrainShadows) {
        frame.groundShadows =
            terrain::planShadows(choice.ground.leaves, frame.viewpoint.eye, towardsLight, director.settings, cellSize);
    }
    if (!director.effects.objectShadows) return;
    frame.cascades = look::fitCascades(frame.viewpoint, towardsLight, director.settings.shadows, director.world);
    for (const look::Cascade& map : frame.cascades.maps) {
        // Grass has contact shadows alone.
        std::vector<objects::Shown> casters = choice.objects.shown;
        std::erase_if(casters, [&](const objects::Shown& one) {
            return one.batches->content == objects::Batches::Content::Groundcover || one.distance > map.castersWithin;
        });
        frame.casters.push_back(objects::makeDrawList(std::move(casters), map.casters, {}, situation));
    }
}

void addWhatShows(Frame& frame, const Director& director, Choice choice, const objects::Situation& situation) {
    const render::Viewpoint& viewpoint = frame.viewpoint;
    const terrain::PatchOptions options{director.settings.look.groundError,
                                        water::hiddenBelow(director.world, viewpoint.eye), director.world.cellSize};
    frame.ground = terrain::makePatches(choice.ground.leaves, viewpoint, options);
    render::Horizon horizon;
    if (director.settings.paging.occlusionCulling)
        horizon = terrain::horizonOf(frame.ground, choice.ground.leaves, viewpoint, options);
    terrain::cullBlocks(frame.ground, horizon, viewpoint, options);
    frame.objects =
        objects::makeDrawList(std::move(choice.objects.shown), viewpoint.frustum(), std::move(horizon), situation);
}

}  // namespace

std::shared_ptr<Frame> frameOf(const Director& director, const View& view, Choice choice) {
    const render::Viewpoint& viewpoint = *view.viewpoint;
    const osg::Vec3d& eye = viewpoint.eye;
    const world::WorldInfo& world = director.world;
    const settings::Settings& settings = director.settings;
    const look::TimeOfDay time(settings.look, director.hour);
    const objects::Situation situation{world.cellSize, director.player.value_or(eye), choice.hiddenRevision};
    auto frame =
        std::make_shared<Frame>(Frame{.viewpoint = viewpoint,
                                      .view = {viewpoint, world.unitsPerMetre},
                                      .light = {settings.look, time, eye / world.unitsPerMetre, view.seconds},
                                      .sky = {settings, time, world, eye, view.seconds},
                                      .wind = {settings, world.unitsPerMetre, eye, situation.player, view.seconds},
                                      .sea = {world, eye, view.seconds},
                                      .counts = view.counts,
                                      .timesPasses = director.timesPasses});
    addLamps(*frame, director, choice);
    addShadows(*frame, director, choice, situation);
    addWhatShows(*frame, director, std::move(choice), situation);
    return frame;
}

}  // namespace farshore::scene
