#pragma once

#include <array>

#include <osg/Vec3d>

#include "components/water/surface.hpp"

namespace farshore::physics {

/// The water over a small area at one moment, in the world's units: a few samples, close enough to follow the swell.
class WaterPatch {
public:
    struct Sample {
        double height = 0;
        double rise = 0;  ///< In units a second.
    };

    /// `still` is the water at the area's centre. It stands in where the area reaches past the water's edge.
    WaterPatch(const water::Surface& surface, const world::StillWater& still, const core::Rect& area, double seconds,
               double clockSpeed);

    [[nodiscard]] Sample at(double x, double y) const;
    /// The share of the surface's motion that is left at a depth.
    [[nodiscard]] double motionAt(double depth) const;

    osg::Vec2d flow;

private:
    static constexpr int mostIntervals = 8;

    core::Rect area_;
    double longestWave_;  ///< In radians a unit.
    std::array<int, 2> intervals_{};
    std::array<std::array<Sample, mostIntervals + 1>, mostIntervals + 1> samples_;
};

}  // namespace farshore::physics
