#pragma once

#include <array>

#include <osg/Vec2d>

#include "components/settings/water.hpp"

namespace farshore::water {

inline constexpr double gravity = 9.81;

/// One sine wave, in metres and seconds.
struct Wave {
    osg::Vec2d perMetre;  ///< Radians, along the way that it runs.
    double perSecond = 0;
    double amplitude = 0;

    /// In radians, within one turn of 0 however far out and however late.
    [[nodiscard]] double phaseAt(const osg::Vec2d& point, double seconds) const;
};

/// The four waves that lift seas and lakes, in metres. water/swell.glsl draws the same.
struct Swell {
    /// `windDegrees` is where the wind blows to, from north towards east.
    Swell(const settings::Water& options, double windDegrees);

    /// At their full height.
    [[nodiscard]] double heightAt(const osg::Vec2d& point, double seconds) const;
    [[nodiscard]] osg::Vec2d slopeAt(const osg::Vec2d& point, double seconds) const;
    /// How far above the still level all four reach together.
    [[nodiscard]] double highestCrest() const;

    /// The share of their height that they keep at this depth, this far from dry ground.
    [[nodiscard]] double shareAt(double depth, double fromShore) const;

    double heading;  ///< In radians, from north towards east.
    std::array<Wave, 4> waves;
    double fullDepth;  ///< They flatten in less.
    double calm;       ///< From 0 to 1: how much enclosed water calms them.
    double openReach;
};

}  // namespace farshore::water
