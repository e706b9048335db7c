#include "components/water/state.hpp"

#include <cmath>
#include <utility>

namespace farshore::water {

State::State(const std::shared_ptr<const world::WorldSource>& source, const settings::Settings& settings,
             const core::Log& log)
    : world_(source->info()),
      settings_(settings),
      tuning_(settings.water, log),
      tuned_(tuning_.latest()),
      conditions_(source, settings),
      ribbons_(ribbonsOf(waters().rivers())) {}

void State::setSettings(const settings::Settings& settings) {
    settings_ = settings;
    setOptions(settings.water);
}

bool State::refresh() {
    const std::shared_ptr<const Tuned> latest = tuning_.latest();
    if (std::exchange(tuned_, latest) == latest) return false;
    conditions_.swell = {options(), settings_.look.windDirection};
    conditions_.isSeaInfinite = options().infinite;
    return options().openReach != conditions_.shore->reach;
}

void State::remeasure(world::Waters waters) {
    conditions_.shore = std::make_shared<Shore>(conditions_.shore->source, std::move(waters), options().openReach);
}

double State::hiddenBelow(const osg::Vec3d& eye) const {
    const std::optional<double>& level = waters().seaLevel;
    const double clearance = conditions_.swell.highestCrest() * world_.unitsPerMetre + 2 * settings_.camera.nearClip;
    if (!level || !options().infinite || eye.z() <= *level + clearance) return -HUGE_VAL;
    return *level - hiddenDepthOf(options()) * world_.unitsPerMetre;
}

void State::markSea(Block& block, const core::Rect& cut, const osg::Vec3d& eye) const {
    const osg::Vec3d least = (osg::Vec3d(cut.min, waters().seaLevel.value_or(0)) - eye) / world_.unitsPerMetre;
    const osg::Vec3d most = (osg::Vec3d(cut.max, 0) - eye) / world_.unitsPerMetre;
    block.seaCut = osg::Vec4d(least.x(), least.y(), most.x(), most.y());
    block.seaLevel = static_cast<float>(least.z());
    block.flags |= Block::IsInView | Block::HasSea;
}

/// The near plane may be cut by the water that the eye is in or just over.
void State::markEye(Block& block, const osg::Vec3d& eye) const {
    const std::optional<world::StillWater> still = conditions_.stillAt({eye.x(), eye.y()});
    if (!still) return;
    const double level = (still->level - eye.z()) / world_.unitsPerMetre;
    if (-level > conditions_.swell.highestCrest() + 4 * settings_.camera.nearClip / world_.unitsPerMetre) return;
    block.eyeLevel = static_cast<float>(level);
    block.flags |= Block::IsEyeNear | Block::IsInView;
    if (still->kind == world::StillWater::Kind::River) block.flags |= Block::IsEyeInRiver;
}

Plan State::plan(const render::Viewpoint& viewpoint, const Moment& moment, const terrain::Selection& ground,
                 const render::Horizon& horizon, Selection pages) const {
    Plan plan{{*tuned_, conditions_, settings_.look.lighting, viewpoint, moment},
              tuned_,
              conditions_.shore,
              std::move(pages)};
    const double units = world_.unitsPerMetre;
    const double finest = std::exp2(std::floor(std::log2(std::min(options().waveLength / 64, 0.5))));
    plan.sheets =
        sheetsInView(waters(), ribbons_,
                     {.world = world_,
                      .viewpoint = viewpoint,
                      .horizon = horizon,
                      .leaves = ground.leaves,
                      .leavesReachAllTheWay = settings_.terrain.distantTerrain,
                      .isSeaInfinite = options().infinite,
                      .crest = conditions_.swell.highestCrest() * units,
                      .grids = {finest * units, plan.block.swellReach * units, settings_.camera.viewingDistance}});
    if (plan.sheets.hasTriangles()) plan.block.flags |= Block::IsInView | Block::HasTriangles;
    if (plan.sheets.sea) markSea(plan.block, *plan.sheets.sea, viewpoint.eye);
    markEye(plan.block, viewpoint.eye);

    const std::optional<double>& level = plan.sheets.largestLevel;
    if (level && *level < viewpoint.eye.z() && plan.block.generation == 3 && options().reflectionDetail > 0) {
        const int rows = std::min(options().rttSize, viewpoint.height);
        plan.mirror = viewpoint.inMirror(*level, std::max(1, viewpoint.width * rows / viewpoint.height), rows);
        plan.block.mirrorLevel = static_cast<float>((*level - viewpoint.eye.z()) / units);
        plan.block.flags |= Block::HasMirror;
    }
    return plan;
}

}  // namespace farshore::water
