#pragma once

#include <osg/Vec3d>
#include <osg/Vec4f>

#include "components/settings/settings.hpp"
#include "components/world/source.hpp"

namespace farshore::look {

/// The light on white, flat ground at an hour from 0 to 24, in linear RGB, as a share of noon's.
[[nodiscard]] osg::Vec3f daylight(double hour);

/// Where ground starts to fade into the sky, and where it is gone.
struct FogRange {
    double start;
    double end;
};
[[nodiscard]] FogRange fogRange(const settings::Settings& settings);

/// The uniform block of look/light.glsl. Colours are linear.
struct LightBlock {
    static constexpr int binding = 1;

    LightBlock(const settings::Settings& settings, const world::WorldInfo& world, const osg::Vec3d& eye, double hour);

    osg::Vec4f towardsSun;
    osg::Vec4f sunColor;
    osg::Vec4f lightFromSky;
    osg::Vec4f lightFromGround;
    osg::Vec4f zenithColor;
    osg::Vec4f horizonColor;
    float fogStart;
    float fogEnd;
    float hazeAtEye;    ///< Optical depth per unit of length.
    float hazeFalloff;  ///< Per unit of height.
};

}  // namespace farshore::look
