#pragma once

#include <optional>
#include <string_view>

#include "components/core/image.hpp"

namespace farshore::core {

/// "#rrggbb", "rrggbb" or "#rgb".
[[nodiscard]] std::optional<Rgba> parseColor(std::string_view text);

}  // namespace farshore::core
