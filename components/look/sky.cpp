#include "components/look/sky.hpp"

#include <algorithm>
#include <cmath>

#include "components/core/geometry.hpp"
#include "components/look/noisemap.hpp"
#include "components/world/onmap.hpp"

namespace farshore::look {
namespace {

constexpr double hazeHeightMetres = 1800;  // The air thins by a factor of e over this height.
constexpr double cloudsAbovePeaksMetres = 1400;
constexpr double windAloft = 3;  // Times that on the ground.

struct CloudLayer {
    double tileMetres;
    double radians;
    double speed;  ///< As a share of the wind's. They differ, so clouds change shape as they drift.
};
constexpr std::array<CloudLayer, 3> layers{{{31000, 0.6, 1}, {8300, 2.1, 1}, {1250, 4.4, 1.3}}};

}  // namespace

FogRange fogRange(const settings::Settings& settings) {
    const double reach = settings.camera.viewingDistance;
    if (!settings.fog.useDistantFog) return {reach / 2, reach};
    const double end = std::min(settings.fog.distantLandFogEnd, reach);
    return {std::min(settings.fog.distantLandFogStart, end * 0.999), end};
}

SkyBlock::SkyBlock(const settings::Settings& settings, const TimeOfDay& time, const world::WorldInfo& world,
                   const osg::Vec3d& eye, double seconds)
    : towardsSun(time.towardsSun), towardsMoon(time.towardsMoon), toStars(osg::Matrixf::rotate(-time.turn, time.pole)) {
    setColors(settings.look, time);
    setFog(settings, world, eye.z());
    setClouds(settings.look, world, eye, seconds);
}

void SkyBlock::setColors(const settings::Look& look, const TimeOfDay& time) {
    const auto light = [&](core::Rgba color) { return asLight(color, look.lighting); };
    const auto times = [](const osg::Vec3f& a, const osg::Vec3f& b) { return osg::componentMultiply(a, b); };
    const float day = time.day * time.day;
    const osg::Vec3f night = times(time.tint, light({66, 66, 74})) * (1 - day);
    const osg::Vec3f byHour = time.tint * day + night;
    const osg::Vec3f sun = times(light(look.sunColor), time.sunlight);
    const float evening = time.twilight;

    zenithColor = times(light(look.zenithColor), byHour) * (1 - 0.2F * evening) + light({22, 30, 62}) * evening;
    const osg::Vec3f yellowed = osg::Vec3f(1, 1, 1) - osg::Vec3f(0.3F, 0.3F, 0.55F) * evening;
    horizonColor = times(times(light(look.horizonColor), byHour), yellowed) + light({66, 52, 62}) * evening;
    afterglowColor = light({255, 158, 48}) * (1.3F * evening * time.day);
    scatteredColor = sun * (0.13F * day);
    skyboxTint = {byHour, 0};

    // A sun that stands still hands its place to the moon.
    const float sunShown = look.movingSun ? 1 : std::clamp(3 * time.day - 1, 0.0F, 1.0F);
    sunDiscColor = sun * sunShown;
    moonlight = std::max(0.0F, 1 - (look.movingSun ? 1 : 3) * time.day);
    starlight = 2 * std::pow(std::max(0.0F, 1 - 2 * time.day), 2.0F);

    const auto overcast = static_cast<float>(look.cloudCover * look.cloudCover);
    const osg::Vec3f shaded = times(light({178, 188, 208}), byHour) * (1 - 0.35F * evening - 0.3F * overcast);
    shadedCloudColor = {shaded + light({60, 42, 58}) * evening, 0};
    litCloudColor = shaded + (times(sun, time.tint) * (0.62F * time.day) + afterglowColor * 0.25F + night * 0.8F) *
                                 (1 - 0.6F * overcast);

    // Under a closed deck, the air and the sea that mirrors it take the clouds' colour.
    const auto closed = static_cast<float>(core::smoothstep(0.6, 1.0, look.cloudCover));
    zenithColor = zenithColor * (1 - closed) + shaded * closed;
    horizonColor = horizonColor * (1 - closed) + litCloudColor * closed;
    scatteredColor *= 1 - closed;
    afterglowColor *= 1 - 0.8F * closed;

    if (look.lighting == settings::Lighting::Clamped) {
        // With no tone curve, clouds would clip to flat white.
        litCloudColor /= std::max({1.0F, litCloudColor.x(), litCloudColor.y(), litCloudColor.z()});
    }
}

void SkyBlock::setFog(const settings::Settings& settings, const world::WorldInfo& world, double eyeHeight) {
    const FogRange fog = fogRange(settings);
    fogStart = static_cast<float>(fog.start);
    fogEnd = static_cast<float>(fog.end);
    viewingDistance = static_cast<float>(settings.camera.viewingDistance);

    const auto air = [&](double distanceMetres, double heightMetres) -> osg::Vec2f {
        if (distanceMetres <= 0) return {-1000, 0};
        const double falloff = 1 / (heightMetres * world.unitsPerMetre);
        const double above = eyeHeight - world.seaLevel.value_or(world.lowest);
        return osg::Vec2d(-std::log(distanceMetres * world.unitsPerMetre) - std::max(above, 0.0) * falloff, falloff);
    };
    haze = air(settings.look.hazeDistance, hazeHeightMetres);
    mist = air(settings.look.mistDistance, settings.look.mistHeight);
}

void SkyBlock::setClouds(const settings::Look& look, const world::WorldInfo& world, const osg::Vec3d& eye,
                         double seconds) {
    const double clearance = cloudsAbovePeaksMetres * world.unitsPerMetre;
    shadingDeckHeight = static_cast<float>(world.highest + clearance - eye.z());
    deckHeight = std::max(shadingDeckHeight, static_cast<float>(clearance));
    // The layers' sum is spread like a bell, and this is about its quantile.
    cloudThreshold =
        static_cast<float>(std::clamp(0.075 * std::log(1 / std::max(look.cloudCover, 1e-9) - 1 + 1e-9), -0.6, 1.0));

    const double heading = osg::DegreesToRadians(look.windDirection);
    const osg::Vec2d drift =
        osg::Vec2d(std::sin(heading), std::cos(heading)) * (windAloft * look.windSpeed * seconds * world.unitsPerMetre);
    for (std::size_t i = 0; i < layers.size(); ++i) {
        cloudLayers[i] = noiseMapping(layers[i].tileMetres * world.unitsPerMetre, layers[i].radians,
                                      world::onMap(eye) - drift * layers[i].speed);
    }
}

}  // namespace farshore::look
