#include "components/physics/waterpatch.hpp"

#include <cmath>

#include "components/water/conditions.hpp"

namespace farshore::physics {
namespace {

constexpr double radiansApart = 0.4;  // A straight line between samples then strays by 2% of a wave's height.
constexpr double momentSeconds = 0.01;

WaterPatch::Sample between(const WaterPatch::Sample& a, const WaterPatch::Sample& b, double share) {
    return {a.height + (b.height - a.height) * share, a.rise + (b.rise - a.rise) * share};
}

}  // namespace

WaterPatch::WaterPatch(const water::Surface& surface, const world::StillWater& still, const core::Rect& area,
                       double seconds, double clockSpeed)
    : flow(still.flow), area_(area) {
    const double metre = surface.conditions().info().unitsPerMetre;
    longestWave_ = surface.conditions().swell.waves.front().perMetre.length() / metre;
    const double shortestWave = surface.conditions().swell.waves.back().perMetre.length() / metre;
    const osg::Vec2d size = area.size();
    for (const int axis : {0, 1})
        intervals_[axis] =
            static_cast<int>(std::min<double>(size[axis] * shortestWave / radiansApart + 1, mostIntervals));
    for (int row = 0; row <= intervals_[1]; ++row) {
        for (int column = 0; column <= intervals_[0]; ++column) {
            const double x = area.min.x() + size.x() * column / intervals_[0];
            const double y = area.min.y() + size.y() * row / intervals_[1];
            const double now = surface.heightAt(x, y, seconds).value_or(still.level);
            const double soon = surface.heightAt(x, y, seconds + momentSeconds).value_or(still.level);
            samples_[row][column] = {now, (soon - now) / momentSeconds * clockSpeed};
        }
    }
}

WaterPatch::Sample WaterPatch::at(double x, double y) const {
    const double east = (x - area_.min.x()) / area_.size().x() * intervals_[0];
    const double north = (y - area_.min.y()) / area_.size().y() * intervals_[1];
    const int column = std::clamp(static_cast<int>(east), 0, intervals_[0] - 1);
    const int row = std::clamp(static_cast<int>(north), 0, intervals_[1] - 1);
    const auto along = [&](int at) { return between(samples_[at][column], samples_[at][column + 1], east - column); };
    return between(along(row), along(row + 1), north - row);
}

double WaterPatch::motionAt(double depth) const {
    return std::exp(-longestWave_ * std::max(depth, 0.0));
}

}  // namespace farshore::physics
