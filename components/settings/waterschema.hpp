#pragma once

#include <span>

#include "components/settings/schema.hpp"

namespace farshore::settings {

/// The part of the schema that is `[Water]`.
[[nodiscard]] std::span<const Setting> waterSchema();

}  // namespace farshore::settings
