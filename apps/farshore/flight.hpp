#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "apps/farshore/pose.hpp"
#include "components/core/log.hpp"

namespace farshore::app {

struct Waypoint {
    double seconds = 0;
    Pose pose;
};

/// Two or more waypoints in order of time, the first at 0.
using Flight = std::vector<Waypoint>;

/// Straight between the waypoints, and still after the last.
[[nodiscard]] Pose poseAt(const Flight& flight, double seconds);

/// CSV with the columns t, x, y, z, look_x, look_y and look_z. Throws InputError.
[[nodiscard]] Flight parseFlight(std::string_view text, const std::string& fileName, const core::Log& log);

}  // namespace farshore::app
