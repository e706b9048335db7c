#pragma once

#include <array>

#include <osg/Vec3d>
#include <osg/Vec4f>

#include "components/world/source.hpp"

namespace farshore::water {

/// Below this height nothing shows to an eye above the sea, so it need not be drawn.
[[nodiscard]] double hiddenBelow(const world::WorldInfo& world, const osg::Vec3d& eye);

/// The uniform block of water/sea.glsl: a flat sea with drifting ripples.
struct SeaBlock {
    static constexpr int binding = 2;

    SeaBlock(const world::WorldInfo& world, const osg::Vec3d& eye, double seconds);

    std::array<osg::Vec4f, 3> ripples;  ///< See look::noiseMapping.
    float level = 0;                    ///< Above the eye.
    float exists = 0;
    float opaqueDepth;  ///< In metres.
    float padding = 0;
};

}  // namespace farshore::water
