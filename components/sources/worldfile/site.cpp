#include "components/sources/worldfile/site.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace farshore::sources::worldfile {
namespace {

/// The arc tangent of a gradient from 0 up, to 0.02 degrees, in a form that vectorises.
float degrees(float gradient) {
    const float t = (gradient - 1) / (gradient + 1);  // The tangent of the angle less 45 degrees.
    const float tt = t * t;
    return 45 + t * (57.2507F + tt * (-18.4020F + tt * (8.3803F - tt * 2.2290F)));
}

core::Grid withBorder(const core::Grid& grid) {
    const double spacing = grid.spacing > 0 ? grid.spacing : 1;  // A lone point has a slope too.
    return {grid.origin - osg::Vec2d(spacing, spacing), spacing, grid.side + 2};
}

}  // namespace

Bounds boundsOf(std::span<const float> values) {
    // Compilers will not reorder one running minimum of floats, but they vectorise several.
    constexpr std::size_t lanes = 32;
    std::array<float, lanes> low{};
    low.fill(values.front());
    std::array<float, lanes> high = low;
    for (std::size_t start = 0; start < values.size(); start += lanes) {
        const std::size_t count = std::min(lanes, values.size() - start);
        for (std::size_t lane = 0; lane < count; ++lane) {
            const float value = values[start + lane];
            low[lane] = value < low[lane] ? value : low[lane];
            high[lane] = value > high[lane] ? value : high[lane];
        }
    }
    return {std::ranges::min(low), std::ranges::max(high)};
}

osg::Vec2f Site::gradient() {
    if (!gradient_) {
        constexpr float step = 0.5F;
        const auto rise = [&](const osg::Vec2d& offset) {
            return (land_.heights.at(point_ + offset) - height()) / step;
        };
        gradient_.emplace(rise({step, 0}), rise({0, step}));
    }
    return *gradient_;
}

float Site::measureSlope() {
    return degrees(gradient().length());
}

float Site::raggedness() {
    if (!raggedness_) raggedness_ = land_.raggedness.at(point_);
    return *raggedness_;
}

SiteRows::SiteRows(const Land& land, const core::Grid& grid)
    : beds_(land.heights),
      grid_(grid),
      borderedGrid_(withBorder(grid)),
      bordered_(borderedGrid_.count()),
      rises_(grid.side),
      slopes_(grid.side),
      zeros_(grid.side),
      raggedness_(land.raggedness, grid) {
    land.heights.read(borderedGrid_, bordered_);
}

void SiteRows::moveTo(int row) {
    row_ = row;
    rowNearWater_ = beds_.mayTouch({grid_.point(0, row), grid_.point(grid_.side - 1, row)});
    const float* here = heightsOf(row);
    const float* south = heightsOf(row - 1);
    const float* north = heightsOf(row + 1);
    const auto perMetre = static_cast<float>(1 / borderedGrid_.spacing);
    // Each side counts apart, where a central difference would call every ridge and valley of a coarse grid flat.
    for (int x = 0; x < grid_.side; ++x) {
        const auto squared = [&](float neighbour) { return (neighbour - here[x]) * (neighbour - here[x]); };
        rises_[x] =
            std::sqrt((squared(here[x - 1]) + squared(here[x + 1]) + squared(south[x]) + squared(north[x])) / 2);
        slopes_[x] = degrees(rises_[x] * perMetre);
    }
    const std::span heights(here, grid_.side);
    const Bounds height = boundsOf(heights);
    const Bounds rise = boundsOf(rises_);
    height_ = {heights, rises_, {height.low - rise.high, height.high + rise.high}};
    slope_ = {slopes_, zeros_, {degrees(rise.low * perMetre), degrees(rise.high * perMetre)}};
}

bool SiteRows::isLevel() const {
    return std::ranges::adjacent_find(bordered_, std::not_equal_to()) == bordered_.end();
}

std::vector<float> SiteRows::allHeights() const {
    std::vector<float> heights;
    heights.reserve(grid_.count());
    for (int row = 0; row < grid_.side; ++row)
        heights.insert(heights.end(), heightsOf(row), heightsOf(row) + grid_.side);
    return heights;
}

}  // namespace farshore::sources::worldfile
