#pragma once

#include "apps/farshore/flight.hpp"

namespace farshore::app {

/// 30 seconds over the land that `view` shows, at 80 m/s and from 200 m up, looking ahead through an S-bend.
/// In a world under 5 km wide it is lower and slower in proportion.
[[nodiscard]] Flight planFlight(const world::WorldSource& source, const Pose& view);

}  // namespace farshore::app
