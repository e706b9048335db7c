#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace farshore::app {

/// The value below which `share` of some values lie, interpolated between ranks as NumPy does.
[[nodiscard]] inline double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    const double rank = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(rank);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], rank - std::floor(rank));
}

}  // namespace farshore::app
