#pragma once

#include <variant>

#include "components/world/texture.hpp"

namespace farshore::objects {

using Texels = std::variant<core::Mipmaps, core::Blocks>;

/// What the GPU gets for a texture, or white for none. A `cutoff` of 0 is for anything but a cut-out.
[[nodiscard]] Texels texelsOf(const world::Texture& texture, float cutoff);

}  // namespace farshore::objects
