#include "components/water/conditions.hpp"

#include <cmath>

#include "components/world/checked.hpp"

namespace farshore::water {

Conditions::Conditions(const std::shared_ptr<const world::WorldSource>& source, const settings::Settings& settings)
    : shore(std::make_shared<Shore>(source, world::Waters(world::checked(source)->info()), settings.water.openReach)),
      swell(settings.water, settings.look.windDirection),
      isSeaInfinite(settings.water.infinite) {}

std::optional<world::StillWater> Conditions::stillAt(const osg::Vec2d& point) const {
    if (!std::isfinite(point.x() + point.y())) return std::nullopt;
    const std::optional<world::StillWater> still = shore->waters.at(point);
    const bool isSea = still && still->kind == world::StillWater::Kind::Sea;
    return isSea && !isSeaInfinite && !info().area.contains(point) ? std::nullopt : still;
}

double Conditions::shareAt(const osg::Vec2d& point, const std::optional<world::StillWater>& still) const {
    if (!still || still->kind == world::StillWater::Kind::River || swell.highestCrest() == 0) return 0;
    const Sounding sounding = shore->at(point);
    return swell.shareAt(sounding.depth, sounding.fromShore);
}

}  // namespace farshore::water
