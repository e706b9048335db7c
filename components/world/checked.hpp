#pragma once

#include <memory>

#include "components/world/source.hpp"

namespace farshore::world {

/// The same source. Throws std::invalid_argument if there is none, or if its `info` makes no sense.
[[nodiscard]] std::shared_ptr<const WorldSource> checked(std::shared_ptr<const WorldSource> source);

/// Whether a game may place it: its position, rotation and scale are finite, the rotation not 0, the scale above 0.
[[nodiscard]] bool hasPose(const Object& object);

}  // namespace farshore::world
