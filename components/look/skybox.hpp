#pragma once

#include <string>

#include "components/core/image.hpp"

namespace farshore::look {

/// A panorama, twice as wide as high and with north in its middle, from an image that is one or is a 4:3 cross of a
/// cube's faces. Throws InputError.
[[nodiscard]] core::Image readSkybox(const std::string& path);

}  // namespace farshore::look
