#pragma once

#include <memory>

#include "components/sources/heightfield.hpp"

namespace farshore::sources::procedural {

/// The village's streets, and the tracks that leave it.
[[nodiscard]] std::shared_ptr<const Mask> makeLanes();
/// The open land round the village.
[[nodiscard]] std::shared_ptr<const Mask> makeClearing();

}  // namespace farshore::sources::procedural
