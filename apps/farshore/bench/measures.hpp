#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "apps/farshore/flight.hpp"
#include "apps/farshore/report.hpp"

namespace farshore::app {

class Host;

inline constexpr double framesPerSecond = 60;
inline constexpr double lateMilliseconds = 16.7;

/// One number a frame, in each. A time that the driver did not give is NaN.
struct Measures {
    std::vector<double> frameMs;
    std::vector<double> cullMs;
    std::vector<double> drawMs;
    std::vector<double> gpuMs;
    std::vector<double> drawCalls;
    std::vector<double> triangles;
    std::vector<double> peakRssMib;
    std::vector<double> pagedMib;  ///< What counts against `[Paging] memory budget`.
    std::vector<double> gpuMib;
    std::vector<bool> ready;
    std::map<std::string_view, std::vector<double>> passMs;  ///< Of the frames that had an answer.
};

/// When a frame is drawn. They count from 0, and the first comes a step after the one that ends loading.
[[nodiscard]] constexpr double secondsOf(std::size_t frame) {
    return static_cast<double>(frame + 1) / framesPerSecond;
}

/// Each frame moves the camera and the clock by one step. If paced, an early frame sleeps; a late one is not made up
/// for.
[[nodiscard]] Measures fly(Host& host, const Flight& flight, std::size_t frames, bool isPaced);

/// Percentiles, counts and peaks.
[[nodiscard]] Report summaryOf(const Measures& measures);
/// Every frame's numbers, for charts.
[[nodiscard]] Report seriesOf(const Measures& measures);

/// The slowest frames, worst first. They are a twentieth of the flight apart, so that one hitch does not fill the list.
[[nodiscard]] std::vector<std::size_t> worstFrames(std::span<const double> frameMs, std::size_t count);

}  // namespace farshore::app
