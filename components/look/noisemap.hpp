#pragma once

#include <osg/Vec2d>
#include <osg/Vec4f>

#include "components/core/image.hpp"

namespace farshore::look {

/// The one repeating texture that shaders take their irregularity from.
/// Red and green: the slopes of ripples. Blue: clouds. Alpha: tree crowns, 64 across.
[[nodiscard]] core::Mipmaps makeNoiseMap();

/// From eye-relative positions to that texture, laid over the map at this size and turn: a rotation and scale (xy),
/// then an offset (zw). Whole repeats are dropped in doubles, so it stays sharp far from the origin.
[[nodiscard]] osg::Vec4f noiseMapping(double tileSize, double radians, const osg::Vec2d& eye);

}  // namespace farshore::look
