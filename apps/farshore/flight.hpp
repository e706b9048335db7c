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

inline constexpr double longestFlightSeconds = 3600;

/// Straight between the waypoints, and still after the last.
[[nodiscard]] Pose poseAt(const Flight& flight, double seconds);

/// CSV with the columns t, x, y, z, look_x, look_y and look_z. Throws InputError.
[[nodiscard]] Flight parseFlight(std::string_view text, const std::string& fileName, const core::Log& log);
[[nodiscard]] Flight readFlight(const std::string& path, const core::Log& log);
/// What `parseFlight` reads, to a thousandth of a second and of a unit.
[[nodiscard]] std::string flightText(const Flight& flight);

}  // namespace farshore::app
