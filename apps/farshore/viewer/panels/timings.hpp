#pragma once

#include "apps/farshore/viewer/frametimes.hpp"

namespace farshore::app {

void drawTimings(const FrameTimes& times, bool& isOpen);

}  // namespace farshore::app
