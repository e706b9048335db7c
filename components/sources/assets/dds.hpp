#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "components/core/blocks.hpp"

namespace farshore::sources::assets {

/// A DirectDraw Surface: its largest mipmap of at most `enoughPixels`, or else its last. Throws InputError.
[[nodiscard]] core::Image decodeDds(std::string_view bytes, const std::string& name, std::size_t enoughPixels);

/// Whether an image file that can be decoded is a DDS in DXT1, DXT3 or DXT5.
[[nodiscard]] bool isDxt(std::string_view bytes);
/// Such a file's own mipmaps that are within `maxSide`, the right way up. None if they stop while still large.
[[nodiscard]] std::optional<core::Blocks> dxtMipmaps(std::string_view bytes, int maxSide);

}  // namespace farshore::sources::assets
