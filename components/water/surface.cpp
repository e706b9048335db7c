#include "components/water/surface.hpp"

#include <cmath>

#include "components/water/shore.hpp"
#include "components/world/checked.hpp"

namespace farshore::water {

Surface::Surface(const std::shared_ptr<const world::WorldSource>& source, const settings::Settings& settings)
    : shore(std::make_shared<Shore>(source, world::Waters(world::checked(source)->info()), settings.water.openReach)),
      swell(settings.water, settings.look.windDirection),
      isSeaInfinite(settings.water.infinite) {}

std::optional<world::StillWater> Surface::stillAt(const osg::Vec2d& point) const {
    if (!std::isfinite(point.x() + point.y())) return std::nullopt;
    const std::optional<world::StillWater> still = shore->waters.at(point);
    const bool isSea = still && still->kind == world::StillWater::Kind::Sea;
    return isSea && !isSeaInfinite && !shore->source->info().area.contains(point) ? std::nullopt : still;
}

double Surface::shareAt(const osg::Vec2d& point, const std::optional<world::StillWater>& still) const {
    if (!still || still->kind == world::StillWater::Kind::River || swell.highestCrest() == 0) return 0;
    const Sounding sounding = shore->at(point);
    return swell.shareAt(sounding.depth, sounding.fromShore);
}

std::optional<double> Surface::heightAt(double x, double y, double seconds) const {
    const osg::Vec2d point(x, y);
    const auto still = stillAt(point);
    if (!still) return std::nullopt;
    const double units = shore->source->info().unitsPerMetre;
    return still->level + shareAt(point, still) * swell.heightAt(point / units, seconds) * units;
}

osg::Vec3d Surface::normalAt(double x, double y, double seconds) const {
    if (!std::isfinite(x + y)) return osg::Z_AXIS;
    const osg::Vec2d point(x, y);
    const osg::Vec2d slope = swell.slopeAt(point / shore->source->info().unitsPerMetre, seconds);
    osg::Vec3d normal(-slope * shareAt(point, stillAt(point)), 1);
    normal.normalize();
    return normal;
}

}  // namespace farshore::water
