#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "components/core/log.hpp"
#include "components/world/texture.hpp"

// Textures that keep at most 128 x 128 pixels' worth in memory, and a way back to the rest.
namespace farshore::sources::assets {

struct ImageFile {
    std::string name;
    std::string_view bytes;
    std::function<std::string()> readAgain;  ///< May throw InputError.
};

using PixelEdit = void (*)(core::Rgba& pixel);

/// `image` is what the file holds, or a large mipmap of it.
/// If the file is later gone or changed, the small copy shows, with a warning.
[[nodiscard]] world::Texture textureFromFile(core::Image image, const ImageFile& file, int maxSide,
                                             const core::Log& log);
/// With no file to go back to, this one keeps all its pixels too.
[[nodiscard]] world::Texture textureFromPixels(core::Image image, int maxSide);
[[nodiscard]] world::Texture editedTexture(const world::Texture& texture, PixelEdit edit);

}  // namespace farshore::sources::assets
