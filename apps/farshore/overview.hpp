#pragma once

#include "apps/farshore/pose.hpp"

namespace farshore::app {

/// The world's own start, else an oblique view that shows as much coast and relief as can be found.
/// It depends on the heights alone, so that pictures with different settings can be compared.
[[nodiscard]] Pose openingPose(const world::WorldSource& source);

}  // namespace farshore::app
