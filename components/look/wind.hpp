#pragma once

#include <array>

#include <osg/Vec3d>
#include <osg/Vec4f>

#include "components/settings/settings.hpp"

namespace farshore::look {

/// The uniform block of look/wind.glsl: what bends plants. Positions are from the eye.
struct WindBlock {
    static constexpr int binding = 3;

    WindBlock(const settings::Settings& settings, double unitsPerMetre, const osg::Vec3d& eye, const osg::Vec3d& player,
              double seconds);

    osg::Vec4f lean;                  ///< xy: how far a steady wind pushes the top of grass, as a share of its height.
    std::array<osg::Vec4f, 3> gusts;  ///< Waves. xy: radians per unit; z: the phase at the eye; w: the strength.
    osg::Vec4f stomp;                 ///< The player, and the radius within which groundcover bends away.
    osg::Vec4f stompHeight;           ///< x: how far above a plant the player may be.
};

}  // namespace farshore::look
