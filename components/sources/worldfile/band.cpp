#include "components/sources/worldfile/band.hpp"

#include <cmath>

namespace farshore::sources::worldfile {

Band::Edge Band::Edge::softened(float hiddenDeviation) const {
    return {at, wander, std::hypot(softness, deviationsInStep * hiddenDeviation * wander)};
}

inline float Band::Edge::passedBy(float value, float raggedness, float blur) const {
    const float push = std::min(std::max(raggedness, -maxRaggedness), maxRaggedness) * wander;
    return softStep(value + push - at, std::max(softness, blur));
}

Band::Edge Band::edge(double at, double size, const RuleDescription& rule) {
    return {static_cast<float>(at), static_cast<float>(0.6 * size * rule.ragged),
            static_cast<float>(std::max(0.4 * size * rule.blend, 0.001))};
}

Band Band::ofHeights(const RuleDescription& rule, const Land& land) {
    Band band;
    if (!rule.height) return band;
    const HeightField::Extent& extent = land.heights.extent();
    const double base = std::max(land.seaLevel.value_or(extent.lowest), extent.lowest);
    const auto edgeAt = [&](double height) {
        return edge(height, std::min(0.4 + 0.03 * std::abs(height - base), (rule.height->high - rule.height->low) / 5),
                    rule);
    };
    // A range that starts at the lowest ground, or ends at the highest, holds all of that ground.
    if (rule.height->low > extent.lowest) band.low_ = edgeAt(rule.height->low);
    if (rule.height->high < extent.highest) band.high_ = edgeAt(rule.height->high);
    return band;
}

Band Band::ofSlopes(const RuleDescription& rule) {
    Band band;
    if (!rule.slope) return band;
    const double reachOfSize = edge(0, 1, rule).bounds().high;
    const auto edgeAt = [&](double degrees) {
        const double clearOfFlat = 0.95 * degrees / reachOfSize;
        return edge(degrees, std::min({3.0, clearOfFlat, (rule.slope->high - rule.slope->low) / 5}), rule);
    };
    if (rule.slope->low > 0) band.low_ = edgeAt(rule.slope->low);
    if (rule.slope->high < 90) band.high_ = edgeAt(rule.slope->high);
    return band;
}

float Band::shareOf(float value, Site& site) const {
    // The noise is costly, and matters only if its extremes would give different answers.
    const auto settled = [value](const Edge& side) {
        return std::abs(value - side.at) >= maxRaggedness * side.wander + side.softness;
    };
    if (settled(low_) && settled(high_)) return value > low_.at && value < high_.at ? 1 : 0;
    const float raggedness = site.raggedness();
    return std::max(0.0F, low_.passedBy(value, raggedness, 0) - high_.passedBy(value, raggedness, 0));
}

void Band::apply(const SiteRows::Measure& measure, SiteRows& sites, std::span<float> shares) const {
    if (holdsAll(measure.bounds)) return;
    const std::span<const float> noise = sites.raggedness().row(sites.row());
    const Edge low = low_.softened(sites.raggedness().hiddenDeviation());
    const Edge high = high_.softened(sites.raggedness().hiddenDeviation());
    for (std::size_t x = 0; x < shares.size(); ++x) {
        const auto passed = [&](const Edge& side) {
            return side.passedBy(measure.values[x], noise[x], measure.blur[x]);
        };
        shares[x] *= std::max(0.0F, passed(low) - passed(high));
    }
}

}  // namespace farshore::sources::worldfile
