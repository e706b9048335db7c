#pragma once

#include <osg/Vec3f>

#include "components/settings/settings.hpp"

namespace farshore::look {

/// A setting's colour as light: linear, unless the look works on colours as they are on screen.
[[nodiscard]] osg::Vec3f asLight(core::Rgba color, settings::Lighting lighting);

struct HourColor {
    double hour;
    core::Rgba color;
};

/// A blend of the two either side of an hour. They are in order, from 0 to 24.
[[nodiscard]] osg::Vec3f colorAt(double hour, std::initializer_list<HourColor> day);

/// What an hour from 0 to 24 does to a look.
struct TimeOfDay {
    TimeOfDay(const settings::Look& look, double hour);

    osg::Vec3f towardsSun;
    osg::Vec3f towardsMoon;
    osg::Vec3f towardsLight;  ///< The one of them that is up.
    osg::Vec3f pole;          ///< What they and the stars turn round.
    float turn;               ///< How far they are past the top of their path, in radians.
    float day;                ///< From 0 in the night to 1 once the sun is well up.
    float twilight;           ///< 1 with a moving sun on the horizon, falling to 0 either side.
    osg::Vec3f tint;          ///< The hour's colour over the day's.
    osg::Vec3f sunlight;      ///< The share of noon's that comes through the air.
    osg::Vec3f direct;        ///< What multiplies the look's sun, which at night stands for the moon.
    osg::Vec3f ambient;       ///< What multiplies its ambient light.
};

}  // namespace farshore::look
