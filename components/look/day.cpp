#include "components/look/day.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <osg/Vec3d>

#include "components/core/channels.hpp"
#include "components/core/geometry.hpp"

namespace farshore::look {
namespace {

constexpr double halfDayHours = 6.5;  // From noon to sunset.

osg::Vec3f decoded(osg::Vec3f onScreen, settings::Lighting lighting) {
    if (lighting == settings::Lighting::Clamped) return onScreen;
    for (int channel = 0; channel < 3; ++channel) onScreen[channel] = std::pow(onScreen[channel], 2.2F);
    return onScreen;
}

osg::Vec3f tintAt(const settings::Look& look, double hour) {
    const osg::Vec3f color = colorAt(hour, {{0, look.midnightColor},
                                            {3, look.predawnColor},
                                            {6, look.dayColor},
                                            {17, look.dayColor},
                                            {18, look.duskColor},
                                            {21, look.eveningColor},
                                            {24, look.midnightColor}});
    const osg::Vec3f aboveZero(1e-6F, 1e-6F, 1e-6F);
    return decoded(osg::componentDivide(color, core::channels(look.dayColor) + aboveZero), look.lighting);
}

/// From 0 at noon: 1 at sunset and 2 at midnight, and below 0 in the morning.
double phaseAt(double hour) {
    const double fromNoon = std::abs(hour - 12);
    const double ofNight = std::max(fromNoon - halfDayHours, 0.0) / (12 - halfDayHours);
    return std::copysign(std::min(fromNoon / halfDayHours, 1.0) + ofNight, hour - 12);
}

osg::Vec3f directionOf(double azimuthDegrees, double elevationDegrees) {
    const double azimuth = osg::DegreesToRadians(azimuthDegrees);
    const double elevation = osg::DegreesToRadians(elevationDegrees);
    return osg::Vec3d(std::sin(azimuth), std::cos(azimuth), 0) * std::cos(elevation) +
           osg::Vec3d(0, 0, std::sin(elevation));
}

/// Due west, or as near to that as leaves the sun some way to go from where it stands at noon.
osg::Vec3f sunsetOf(const settings::Look& look) {
    const double toWest = std::remainder(270 - look.sunAzimuth, 360);
    return directionOf(look.sunAzimuth + std::copysign(std::clamp(std::abs(toWest), 45.0, 135.0), toWest), 0);
}

/// Air scatters blue out of a low sun's light first.
osg::Vec3f throughAir(double height, double noonHeight) {
    const double more = 1 / (std::max(height, 0.0) + 0.06) - 1 / (noonHeight + 0.06);
    return osg::Vec3d(std::exp(-0.008 * more), std::exp(-0.095 * more), std::exp(-0.23 * more));
}

float ramp(double from, double to, double value) {
    return static_cast<float>(core::smoothstep(from, to, value));
}

}  // namespace

osg::Vec3f asLight(core::Rgba color, settings::Lighting lighting) {
    return decoded(core::channels(color), lighting);
}

osg::Vec3f colorAt(double hour, std::initializer_list<HourColor> day) {
    const HourColor* after = std::ranges::lower_bound(day.begin() + 1, day.end() - 1, hour, {}, &HourColor::hour);
    const HourColor& before = after[-1];
    const auto share = static_cast<float>((hour - before.hour) / (after->hour - before.hour));
    return core::channels(before.color) * (1 - share) + core::channels(after->color) * share;
}

TimeOfDay::TimeOfDay(const settings::Look& look, double hour) {
    const double phase = phaseAt(hour);
    const double up = std::cos(phase * osg::PI_2);

    // The sun's path is the great circle through its places at noon and at sunset.
    const osg::Vec3f noon = directionOf(look.sunAzimuth, look.sunElevation);
    const osg::Vec3f sunset = sunsetOf(look);
    pole = noon ^ sunset;
    pole.normalize();
    turn = static_cast<float>(phase * osg::PI_2 + std::asin(noon * sunset) * std::max(1 - std::abs(phase), 0.0));
    day = ramp(-0.3, look.movingSun ? 0.35 : 0.12, up);
    direct = ambient = tint = tintAt(look, hour);
    sunlight = {1, 1, 1};
    towardsSun = towardsMoon = towardsLight = noon;
    twilight = 0;
    if (!look.movingSun) return;

    towardsSun = (sunset ^ pole) * std::cos(turn) + sunset * std::sin(turn);
    towardsMoon = -towardsSun;
    towardsLight = up > 0 ? towardsSun : towardsMoon;
    twilight = ramp(-0.32, 0, up) * ramp(0.5, 0.05, up);
    sunlight = throughAir(towardsSun.z(), noon.z());

    // The hours' colours are those of a stage night. Under a real moon they are dimmer, and less deep.
    const osg::Vec3f dimmed = (tint * 0.6F + osg::Vec3f(1, 1, 1) * (0.4F * tint.y())) * 0.42F;
    // Both lights give out at the horizon, so nothing jumps where one hands over to the other.
    direct = osg::componentMultiply(up > 0 ? sunlight : osg::Vec3f(1, 1, 1), up > 0 ? tint : dimmed) *
             ramp(0, up > 0 ? 0.06 : 0.3, std::abs(up));
    ambient = tint * day + dimmed * (1 - day) + osg::Vec3f(0.12F, -0.02F, -0.06F) * twilight * day;

    // The eye adapts to a low sun, which would otherwise leave the land dark under a bright sky.
    const float adapted = 1 + 0.7F * twilight;
    direct *= adapted;
    ambient *= adapted;
}

}  // namespace farshore::look
