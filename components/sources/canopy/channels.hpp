#pragma once

#include <osg/Vec3f>

#include "components/core/image.hpp"

namespace farshore::sources {

/// Red, green and blue from 0 to 1, still sRGB-encoded.
[[nodiscard]] inline osg::Vec3f channels(core::Rgba color) {
    return osg::Vec3f(color.r, color.g, color.b) / 255;
}

[[nodiscard]] inline core::Rgba toRgba(const osg::Vec3f& color, float alpha = 1) {
    return {core::toByte(color.x()), core::toByte(color.y()), core::toByte(color.z()), core::toByte(alpha)};
}

}  // namespace farshore::sources
