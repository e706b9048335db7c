#pragma once

#include <memory>

#include "components/world/source.hpp"

namespace farshore::world {

/// The same source. Throws std::invalid_argument if there is none, or if its `info` makes no sense.
[[nodiscard]] std::shared_ptr<const WorldSource> checked(std::shared_ptr<const WorldSource> source);

}  // namespace farshore::world
