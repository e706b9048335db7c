#pragma once

#include <cstdint>

#include <osg/Vec3d>

#include "components/core/image.hpp"

namespace farshore::world {

using LampId = std::uint64_t;

/// A local light in the world, such as a torch. It casts no shadows.
struct Lamp {
    osg::Vec3d position;
    core::Rgba color;
    float radius = 0;     ///< How far it reaches, in the world's units.
    float intensity = 1;  ///< At 1, white that faces it from close by shows as white.
};

}  // namespace farshore::world
