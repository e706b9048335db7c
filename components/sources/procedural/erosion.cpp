#include "components/sources/procedural/erosion.hpp"

#include <algorithm>
#include <limits>
#include <numbers>

#include "components/core/random.hpp"

namespace farshore::sources::procedural {
namespace {

constexpr float diagonal = std::numbers::sqrt2_v<float>;
constexpr float unreached = std::numeric_limits<float>::max();

/// Steps in a field's values to a point's neighbours, anticlockwise from the east: the odd ones are diagonal.
std::array<int, 8> neighbours(int side) {
    return {1, side + 1, side, side - 1, -1, -side - 1, -side, 1 - side};
}

Field thinned(const Field& field, int side) {
    Field result(side);
    const int step = field.side / side;
    forEachPoint(side, [&](int x, int y) { result(x, y) = field(x * step, y * step); });
    return result;
}

/// The height of a point that rises by `rise` a step, in any direction, from the neighbours that it has so far.
float heightAbove(const float* point, const std::array<int, 8>& steps, float rise) {
    float lowest = unreached;
    for (int k = 0; k < 8; k += 2) {
        const float beside = point[steps[k]];
        const float corner = std::min(point[steps[k + 1]], point[steps[(k + 7) % 8]]);
        const float across = std::clamp(beside - corner, 0.0F, rise / diagonal);
        lowest = std::min({lowest, beside + std::sqrt(rise * rise - across * across), corner + rise * diagonal});
    }
    return lowest;
}

struct Slopes {
    Field heights;
    std::vector<int> downwards;  ///< The land's points, from the highest.
};

/// Raises the land from the sea by fast marching, so it has no pits. `rises` is in metres a step, and 0 at sea.
Slopes climb(const Field& rises, const Field& outlets) {
    constexpr float bucketsPerMetre = 4;
    const std::array<int, 8> steps = neighbours(rises.side);
    Slopes slopes{outlets, {}};
    std::vector<float>& heights = slopes.heights.values;
    std::vector<float> offers(heights.size(), 0);  // The least height yet that a point was queued at.
    std::vector<std::vector<int>> buckets;
    const auto offer = [&](int point, float height) {
        if (height >= offers[point]) return;
        offers[point] = height;
        const auto bucket = static_cast<std::size_t>(height * bucketsPerMetre);
        if (bucket >= buckets.size()) buckets.resize(bucket + 1);
        buckets[bucket].push_back(point);
    };

    std::vector<int> land;
    for (int point = 0; point < std::ssize(heights); ++point) {
        if (rises.values[point] == 0) continue;
        land.push_back(point);
        heights[point] = offers[point] = unreached;
    }
    for (const int point : land) offer(point, heightAbove(&heights[point], steps, rises.values[point]));
    // Offers add to the buckets, even to the one being read.
    for (std::size_t bucket = 0; bucket != buckets.size(); ++bucket) {
        for (std::size_t i = 0; i != buckets[bucket].size(); ++i) {
            const int point = buckets[bucket][i];
            if (heights[point] != unreached) continue;
            heights[point] = heightAbove(&heights[point], steps, rises.values[point]);
            offers[point] = 0;
            slopes.downwards.push_back(point);
            const float from = std::max(heights[point], bucket / bucketsPerMetre);
            for (int k = 0; k < 8; ++k) {
                const int next = point + steps[k];
                offer(next, from + rises.values[next] * (k % 2 == 0 ? 1 : diagonal));
            }
        }
    }
    std::reverse(slopes.downwards.begin(), slopes.downwards.end());
    return slopes;
}

/// Each point drains to one of its steeper neighbours; always the steepest would line the streams up with the grid.
Field drain(const Slopes& slopes, float spacing) {
    const std::array<int, 8> steps = neighbours(slopes.heights.side);
    const std::vector<float>& heights = slopes.heights.values;
    Field catchments(slopes.heights.side, spacing * spacing);
    for (const int point : slopes.downwards) {
        std::uint64_t luck = core::hash(point);
        int outflow = point;
        float steepest = 0;
        for (int k = 0; k < 8; ++k, luck >>= 8) {
            const float weight = static_cast<float>(200 + (luck & 255)) * (k % 2 == 0 ? diagonal : 1);
            const float drop = (heights[point] - heights[point + steps[k]]) * weight;
            outflow = drop > steepest ? point + steps[k] : outflow;
            steepest = std::max(steepest, drop);
        }
        catchments.values[outflow] += catchments.values[point];
    }
    return catchments;
}

/// A stream's slope as a share of a bare hillside's.
float streamSlope(float catchment) {
    constexpr float firstGully = 1800;  // Square metres.
    return 0.03F + std::sqrt(firstGully / (firstGully + catchment));
}

}  // namespace

Eroded erode(const Uplift& uplift) {
    Field gentleness(64, 1);
    for (int side = gentleness.side;; side *= 2) {
        const bool finest = side == uplift.steepness.side;
        const auto spacing = static_cast<float>(uplift.width / side);
        const Field steepness = thinned(uplift.steepness, side);
        const Field outlets = thinned(uplift.outlets, side);
        const Field resistance = thinned(uplift.resistance, side);
        for (int round = 0; round < (side <= 128 ? 5 : 2); ++round) {
            Field rises = steepness;
            forEachPoint(side,
                         [&](int x, int y) { rises(x, y) *= spacing * mix(gentleness(x, y), 1.0F, resistance(x, y)); });
            Slopes slopes = climb(rises, outlets);
            Field catchments = drain(slopes, spacing);
            if (finest) return {std::move(slopes.heights), std::move(catchments)};
            for (const int point : slopes.downwards) {
                gentleness.values[point] = mix(gentleness.values[point], streamSlope(catchments.values[point]), 0.7F);
            }
        }
        Field finer(side * 2);
        forEachPoint(side * 2, [&](int x, int y) { finer(x, y) = gentleness.sample(x / 2.0F, y / 2.0F); });
        gentleness = std::move(finer);
    }
}

}  // namespace farshore::sources::procedural
