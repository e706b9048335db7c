#include "components/look/light.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace farshore::look {
namespace {

constexpr double hazeHeightMetres = 1800;  // The air thins by a factor of e over this height.

struct DayKey {
    double hour;
    osg::Vec3f srgb;
};

}  // namespace

osg::Vec3f daylight(double hour) {
    const osg::Vec3f noon(253, 246, 246);
    const osg::Vec3f midnight(79, 135, 203);
    const std::array<DayKey, 7> keys{{{0, midnight},
                                      {3, {119, 160, 231}},
                                      {6, noon},
                                      {17, noon},
                                      {18, {235, 230, 249}},
                                      {21, {125, 176, 234}},
                                      {24, midnight}}};
    hour = std::clamp(hour, 0.0, 24.0);
    const auto* after =
        std::find_if(keys.begin() + 1, keys.end() - 1, [&](const DayKey& key) { return key.hour >= hour; });
    const DayKey& before = after[-1];
    const auto share = static_cast<float>((hour - before.hour) / (after->hour - before.hour));
    osg::Vec3f light = osg::componentDivide(before.srgb + (after->srgb - before.srgb) * share, noon);
    for (int channel = 0; channel < 3; ++channel) light[channel] = std::pow(light[channel], 2.2F);
    return light;
}

FogRange fogRange(const settings::Settings& settings) {
    const double reach = settings.camera.viewingDistance;
    if (!settings.fog.useDistantFog) return {reach / 2, reach};
    const double end = std::min(settings.fog.distantLandFogEnd, reach);
    return {std::min(settings.fog.distantLandFogStart, end * 0.999), end};
}

LightBlock::LightBlock(const settings::Settings& settings, const world::WorldInfo& world, const osg::Vec3d& eye,
                       double hour) {
    const osg::Vec3f day = daylight(hour);
    const auto byDay = [&](const osg::Vec3f& noon) { return osg::Vec4f(osg::componentMultiply(noon, day), 0); };
    const auto skyByDay = [&](const osg::Vec3f& noon) { return byDay(noon * day.x()); };
    towardsSun = {-0.6755F, -0.4059F, 0.6157F, 0};
    sunColor = byDay({1.75F, 1.58F, 1.28F});
    lightFromSky = byDay({0.24F, 0.32F, 0.46F});
    lightFromGround = byDay({0.13F, 0.13F, 0.10F});
    zenithColor = skyByDay({0.085F, 0.235F, 0.62F});
    horizonColor = skyByDay({0.56F, 0.69F, 0.85F});

    const FogRange fog = fogRange(settings);
    fogStart = static_cast<float>(fog.start);
    fogEnd = static_cast<float>(fog.end);

    const double falloff = 1 / (hazeHeightMetres * world.unitsPerMetre);
    const double thinning =
        std::exp(-std::clamp((eye.z() - world.seaLevel.value_or(world.lowest)) * falloff, 0.0, 60.0));
    const double hazeDistance = settings.look.hazeDistance * world.unitsPerMetre;
    hazeAtEye = hazeDistance > 0 ? static_cast<float>(thinning / hazeDistance) : 0;
    hazeFalloff = static_cast<float>(falloff);
}

}  // namespace farshore::look
