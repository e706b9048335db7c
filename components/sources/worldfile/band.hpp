#pragma once

#include <span>

#include "components/sources/worldfile/description.hpp"
#include "components/sources/worldfile/site.hpp"

namespace farshore::sources::worldfile {

/// An S-curve this many standard deviations to each side is a sharp step blurred by noise.
inline constexpr float deviationsInStep = 2.236F;

/// 0 where `distance` is below -`halfWidth`, and 1 where it is above `halfWidth`.
[[nodiscard]] inline float softStep(float distance, float halfWidth) {
    const float t = std::min(std::max(distance / halfWidth, -1.0F), 1.0F);
    return 0.5F + t * (0.75F - 0.25F * t * t);
}

/// A range of heights or slopes, with soft and ragged edges. By default it holds everything.
class Band {
public:
    Band() = default;
    /// Edges grow wider with their height over the sea: a tide line is crisp, and a snow line wanders.
    [[nodiscard]] static Band ofHeights(const RuleDescription& rule, const Land& land);
    [[nodiscard]] static Band ofSlopes(const RuleDescription& rule);

    /// Its share is 0 outside these.
    [[nodiscard]] Bounds reach() const { return {low_.bounds().low, high_.bounds().high}; }
    [[nodiscard]] bool holdsAll(Bounds values) const {
        return values.low >= low_.bounds().high && values.high <= high_.bounds().low;
    }

    [[nodiscard]] float shareOf(float value, Site& site) const;
    /// Multiplies `shares` by the band's mean over each point's surroundings, so a band too thin for the grid fades.
    void apply(const SiteRows::Measure& measure, SiteRows& sites, std::span<float> shares) const;

private:
    static constexpr float maxRaggedness = 2.5F;  ///< In standard deviations.

    struct Edge {
        float at = 0;
        float wander = 0;    ///< How far one standard deviation of raggedness moves it.
        float softness = 1;  ///< Half its width.

        /// Where it may be, on any grid.
        [[nodiscard]] Bounds bounds() const {
            const float reach = (maxRaggedness + deviationsInStep) * wander + softness;
            return {at - reach, at + reach};
        }
        /// As a grid sees it: raggedness that is too fine to show makes it softer.
        [[nodiscard]] Edge softened(float hiddenDeviation) const;
        [[nodiscard]] float passedBy(float value, float raggedness, float blur) const;
    };

    [[nodiscard]] static Edge edge(double at, double size, const RuleDescription& rule);

    Edge low_{-1e30F};
    Edge high_{1e30F};
};

}  // namespace farshore::sources::worldfile
