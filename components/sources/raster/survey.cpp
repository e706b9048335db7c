#include "components/sources/raster/survey.hpp"

#include "components/sources/raster/shore.hpp"

namespace farshore::sources::raster {
namespace {

/// The least and the greatest sample, which are the wrong way round if all are void.
std::pair<float, float> rangeOf(const Plane& plane) {
    // Column by column, so that it vectorises.
    std::vector<float> least(plane.window.width(), HUGE_VALF);
    std::vector<float> most(plane.window.width(), -HUGE_VALF);
    forEachSample(plane.window, [&](int x, int y) {
        least[x] = std::min(least[x], plane.at(x, y));
        most[x] = std::max(most[x], plane.at(x, y));
    });
    return {std::ranges::min(least), std::ranges::max(most)};
}

/// Whether no more samples lie under `level` than exactly at it, leaving out a few strays.
bool lacksDepths(const Plane& plane, float level) {
    const std::size_t below = plane.count([level](float height) { return height < level; });
    return below <= plane.count([level](float height) { return height == level; });
}

}  // namespace

Survey::Survey(Samples data, const osg::Vec2f& pixelSize, std::optional<double> seaLevel)
    : samples(std::move(data)), openVoids(samples, seaLevel), spacing(pixelSize) {
    const auto sea = static_cast<float>(seaLevel.value_or(0));
    std::tie(lowest, highest) = rangeOf(samples.overview());
    allVoid = lowest > highest;
    if (allVoid) lowest = highest = sea;

    if (seaLevel && lacksDepths(samples.overview(), sea)) flatSea = sea;
    floor = flatSea ? sea - seaDepth : seaLevel ? std::min(lowest, sea - seaDepth) : lowest;
    foothills.foot = flatSea.value_or(floor);
    foothills.relief = std::max(highest - foothills.foot, foothills.foot - lowest);

    // Distances come from coarse levels, where the land looks wider than it is.
    margin = 1.5 * (foothills.reach() + (flatSea ? shelfWidth : 0)) + sight * std::max(spacing.x(), spacing.y());
    domain = samples.window().grown(static_cast<int>(margin / leastSpacingAt(0)));
    while (1 << topLevel < std::max(domain.width(), domain.height())) ++topLevel;
}

}  // namespace farshore::sources::raster
