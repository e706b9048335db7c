#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include <osg/Vec2i>

#include "components/terrain/quadtree.hpp"

namespace farshore::terrain {

/// The uniform block of terrain/shadowblock.glsl. A level is its centre from the eye, 1 / its half width, and a texel's
/// width. Each is four times as wide as the one before, and moves by whole texels.
struct ShadowBlock {
    static constexpr int binding = 6;

    std::array<osg::Vec4f, 8> heightLevels;   ///< East and north.
    std::array<osg::Vec4f, 8> ceilingLevels;  ///< Along the sun's heading and across it.
    osg::Vec2f sunHeading;
    float sunSlope = 0;
    std::int32_t levels = 0;
};

/// The texels of one level that take their heights from one chunk.
struct Stamp {
    std::shared_ptr<const Chunk> chunk;
    float morph;
    int level;
    osg::Vec2i from;
    osg::Vec2i to;     ///< One past the last.
    osg::Vec2f start;  ///< Where the first lies in the chunk, from 0 to 1.
    float step;        ///< From one to the next.
};

/// One frame's shadows of the ground: heights round the eye, and the lines from the sun that are followed over them.
struct ShadowPlan {
    ShadowBlock block;
    std::vector<Stamp> stamps;
};

[[nodiscard]] int shadowLevels(const settings::Settings& settings, double cellSize);

[[nodiscard]] ShadowPlan planShadows(std::span<const Leaf> leaves, const osg::Vec3d& eye, const osg::Vec3d& towardsSun,
                                     const settings::Settings& settings, double cellSize);

}  // namespace farshore::terrain
