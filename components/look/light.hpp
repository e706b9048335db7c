#pragma once

#include <osg/Vec2f>
#include <osg/Vec3d>

#include "components/look/day.hpp"

namespace farshore::look {

/// The uniform block of look/lightblock.glsl.
struct LightBlock {
    static constexpr int binding = 1;

    LightBlock(const settings::Look& look, const TimeOfDay& time, const osg::Vec3d& eyeInMetres, double seconds);

    osg::Vec3f towardsLight;
    float groundAmbient;
    osg::Vec3f lightColor;
    float modelAmbient;
    osg::Vec3f towardsFill;
    float saturation;
    osg::Vec3f fillColor;
    float exposure;
    osg::Vec3f lightFromSky;
    float variation;
    osg::Vec3f lightFromGround;
    float clockSeconds;
    osg::Vec2f eyeInPattern;  ///< Without whole repeats of the largest mottle, so that it is exact far from the origin.
    osg::Vec2f eyeMetres;
};

}  // namespace farshore::look
