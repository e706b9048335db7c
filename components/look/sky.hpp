#pragma once

#include <array>

#include <osg/Matrixf>
#include <osg/Vec2f>

#include "components/look/day.hpp"
#include "components/world/source.hpp"

namespace farshore::look {

/// Where ground starts to fade into the sky, and where it is gone.
struct FogRange {
    double start;
    double end;
};
[[nodiscard]] FogRange fogRange(const settings::Settings& settings);

/// The uniform block of look/skyblock.glsl: sky, clouds and fog. Positions and heights are from the eye.
struct SkyBlock {
    static constexpr int binding = 4;

    SkyBlock(const settings::Settings& settings, const TimeOfDay& time, const world::WorldInfo& world,
             const osg::Vec3d& eye, double seconds);

    osg::Vec3f zenithColor;
    float fogStart = 0;
    osg::Vec3f horizonColor;
    float fogEnd = 0;
    osg::Vec3f afterglowColor;
    float viewingDistance = 0;
    osg::Vec3f scatteredColor;
    float starlight = 0;
    osg::Vec3f sunDiscColor;
    float moonlight = 0;
    osg::Vec3f towardsSun;
    float cloudThreshold = 0;
    osg::Vec3f towardsMoon;
    float deckHeight = 0;  ///< Of the clouds that are seen, which keep above the eye.
    osg::Vec3f litCloudColor;
    float shadingDeckHeight = 0;  ///< Of those that cast shadows, which keep still.
    osg::Vec4f shadedCloudColor;
    osg::Vec4f skyboxTint;
    /// The logarithm of its optical depth per unit of length at the eye, and how fast it thins per unit of height.
    osg::Vec2f haze;
    osg::Vec2f mist;
    std::array<osg::Vec4f, 3> cloudLayers;  ///< See noiseMapping.
    osg::Matrixf toStars;

private:
    void setColors(const settings::Look& look, const TimeOfDay& time);
    void setFog(const settings::Settings& settings, const world::WorldInfo& world, double eyeHeight);
    void setClouds(const settings::Look& look, const world::WorldInfo& world, const osg::Vec3d& eye, double seconds);
};

}  // namespace farshore::look
