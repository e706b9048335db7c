#include "apps/farshore/flight.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "components/core/csv.hpp"
#include "components/core/files.hpp"

namespace farshore::app {
namespace {

constexpr core::CsvColumn columns[] = {{"t"}, {"x"}, {"y"}, {"z"}, {"look_x"}, {"look_y"}, {"look_z"}};
constexpr std::size_t timeColumn = 0;
constexpr std::size_t eyeColumn = 1;
constexpr std::size_t targetColumn = 4;
constexpr std::size_t maxFileBytes = 64 << 20;

osg::Vec3d pointFrom(const core::CsvReader& row, std::size_t first) {
    osg::Vec3d point;
    for (int axis = 0; axis < 3; ++axis) {
        point[axis] = row.number(first + axis);
        if (std::abs(point[axis]) > largestCoordinate) {
            throw row.error(first + axis, fmt::format("must be within {:g} of the origin", largestCoordinate));
        }
    }
    return point;
}

}  // namespace

Pose poseAt(const Flight& flight, double seconds) {
    const auto to = std::ranges::upper_bound(flight.begin() + 1, flight.end() - 1, seconds, {}, &Waypoint::seconds);
    const auto from = to - 1;
    const double share = std::min((seconds - from->seconds) / (to->seconds - from->seconds), 1.0);
    return {from->pose.eye + (to->pose.eye - from->pose.eye) * share,
            from->pose.target + (to->pose.target - from->pose.target) * share};
}

Flight parseFlight(std::string_view text, const std::string& fileName, const core::Log& log) {
    core::CsvReader row(text, fileName, columns, log);
    Flight flight;
    double start = 0;
    while (row.next()) {
        if (flight.empty()) start = row.number(timeColumn);
        const double seconds = row.number(timeColumn) - start;
        if (!flight.empty() && seconds <= flight.back().seconds) {
            throw row.error(timeColumn, "must be later than in the row before");
        }
        if (seconds > longestFlightSeconds) {
            throw row.error(timeColumn,
                            fmt::format("is in seconds, and a flight lasts at most {}", longestFlightSeconds));
        }
        const Pose pose{pointFrom(row, eyeColumn), pointFrom(row, targetColumn)};
        if (pose.eye == pose.target)
            throw core::InputError(row.place(), "the eye and the point it looks at are the same");
        flight.push_back({seconds, pose});
    }
    if (flight.size() < 2) {
        throw core::InputError({fileName}, fmt::format("a flight needs at least 2 rows, got {}", flight.size()));
    }
    return flight;
}

Flight readFlight(const std::string& path, const core::Log& log) {
    return parseFlight(core::readFile(path, maxFileBytes), path, log);
}

std::string flightText(const Flight& flight) {
    const auto textOf = [](const osg::Vec3d& at) {
        return fmt::format("{:.3f},{:.3f},{:.3f}", at.x(), at.y(), at.z());
    };
    std::string text = "t,x,y,z,look_x,look_y,look_z\n";
    for (const auto& [seconds, pose] : flight) {
        text += fmt::format("{:.3f},{},{}\n", seconds, textOf(pose.eye), textOf(pose.target));
    }
    return text;
}

}  // namespace farshore::app
