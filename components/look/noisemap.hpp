#pragma once

#include "components/core/image.hpp"

namespace farshore::look {

/// The one repeating texture that shaders take their irregularity from.
/// Red and green: the slopes of ripples. Blue: clouds. Alpha: tree crowns, 64 across.
[[nodiscard]] core::Mipmaps makeNoiseMap();

}  // namespace farshore::look
