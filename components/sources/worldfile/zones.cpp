#include "components/sources/worldfile/zones.hpp"

#include <algorithm>
#include <cmath>

namespace farshore::sources::worldfile {
namespace {

constexpr double aboveBeaches = 30;
constexpr double highestValley = 800;  ///< Over the shore, for which the defaults suit as they are.

}  // namespace

Zones::Zones(const HeightField::Extent& extent, std::optional<double> seaLevel)
    : shore_(seaLevel.value_or(std::min(0.0, extent.lowest - aboveBeaches))),
      uplift_(std::max(0.0, std::round(extent.lowestSample - shore_ - highestValley))) {}

Range Zones::fitted(Range heights) const {
    const auto fit = [this](double height) { return height + shore_ + (height > aboveBeaches ? uplift_ : 0); };
    return {fit(heights.low), fit(heights.high)};
}

}  // namespace farshore::sources::worldfile
