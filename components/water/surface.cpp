#include "components/water/surface.hpp"

#include <cmath>

#include "components/water/conditions.hpp"

namespace farshore::water {

Surface::Surface(const std::shared_ptr<const world::WorldSource>& source, const settings::Settings& settings)
    : Surface(Conditions(source, settings)) {}

Surface::Surface(const Conditions& conditions) : conditions_(std::make_shared<Conditions>(conditions)) {}

std::optional<world::StillWater> Surface::stillAt(const osg::Vec2d& point) const {
    return conditions_->stillAt(point);
}

std::optional<double> Surface::heightAt(double x, double y, double seconds) const {
    const osg::Vec2d point(x, y);
    const auto still = stillAt(point);
    if (!still) return std::nullopt;
    const double units = conditions_->info().unitsPerMetre;
    const double lift = conditions_->swell.heightAt(point / units, seconds) * units;
    return still->level + conditions_->shareAt(point, still) * lift;
}

osg::Vec3d Surface::normalAt(double x, double y, double seconds) const {
    if (!std::isfinite(x + y)) return osg::Z_AXIS;
    const osg::Vec2d point(x, y);
    const osg::Vec2d slope = conditions_->swell.slopeAt(point / conditions_->info().unitsPerMetre, seconds);
    osg::Vec3d normal(-slope * conditions_->shareAt(point, stillAt(point)), 1);
    normal.normalize();
    return normal;
}

}  // namespace farshore::water
