#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "components/core/image.hpp"

namespace farshore::sources::assets {

/// PNG, JPEG, TGA, BMP or DDS, told apart by content. Both throw InputError.
/// An image of more than `enoughPixels` may come back as one of its file's mipmaps, which is quicker.
[[nodiscard]] core::Image decodeImage(std::string_view bytes, const std::string& name,
                                      std::size_t enoughPixels = SIZE_MAX);
[[nodiscard]] core::Image readImage(const std::filesystem::path& path);

/// Throws InputError if an image of this size is empty or past the limits.
void checkImageSize(std::size_t width, std::size_t height, const std::string& name);

}  // namespace farshore::sources::assets
