#pragma once

#include <optional>
#include <string_view>

#include "components/core/image.hpp"

namespace farshore::sources::worldfile {

/// "#rrggbb", "rrggbb" or "#rgb".
[[nodiscard]] std::optional<core::Rgba> parseColor(std::string_view text);

}  // namespace farshore::sources::worldfile
