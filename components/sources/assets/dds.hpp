#pragma once

#include <string>
#include <string_view>

#include "components/core/image.hpp"

namespace farshore::sources::assets {

/// The largest mipmap of a DirectDraw Surface: DXT1, DXT3, DXT5 or plain pixels. Throws InputError.
[[nodiscard]] core::Image decodeDds(std::string_view bytes, const std::string& name);

}  // namespace farshore::sources::assets
