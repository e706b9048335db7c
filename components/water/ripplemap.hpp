#pragma once

#include "components/core/image.hpp"

namespace farshore::water {

/// The repeating texture of the water's surface. Red and green: the slopes of ripples that run every way, with a
/// deviation of 1/8. Blue: a net of thin bright lines, for caustics. Alpha: foam, in which every value is as common.
[[nodiscard]] core::Mipmaps makeRippleMap();

}  // namespace farshore::water
