#pragma once

#include "components/objects/report.hpp"

namespace farshore::app {

/// Returns whether it is to stay open.
[[nodiscard]] bool drawObject(const ObjectReport& report);

}  // namespace farshore::app
