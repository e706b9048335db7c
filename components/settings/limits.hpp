#pragma once

#include <cstddef>

namespace farshore::settings {

/// Of a settings file, a world file, a `Water.ini` or a shader.
inline constexpr std::size_t maxFileBytes = 1 << 20;

}  // namespace farshore::settings
