#pragma once

#include <osg/Vec3f>

#include "components/core/image.hpp"

namespace farshore::core {

/// Red, green and blue from 0 to 1, still sRGB-encoded.
[[nodiscard]] inline osg::Vec3f channels(Rgba color) {
    return osg::Vec3f(color.r, color.g, color.b) / 255;
}

[[nodiscard]] inline Rgba toRgba(const osg::Vec3f& color, float alpha = 1) {
    return {toByte(color.x()), toByte(color.y()), toByte(color.z()), toByte(alpha)};
}

}  // namespace farshore::core
