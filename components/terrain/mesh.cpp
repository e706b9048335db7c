#include "components/terrain/mesh.hpp"

#include <algorithm>
#include <cmath>

namespace farshore::terrain {
namespace {

/// On a gentle shore a small error in height moves the waterline a long way.
constexpr float waterlineWeight = 8;
/// Under water it changes the colour, and facets would show as creases.
constexpr float seaBedWeight = 4;

/// At every sample, the height of the mesh made from every `stride`-th one.
std::vector<float> coarsened(const std::vector<float>& heights, int side, int stride) {
    std::vector<float> result(heights.size());
    const float perSample = 1.0F / static_cast<float>(stride);
    for (int south = 0; south < side - 1; south += stride) {
        for (int west = 0; west < side - 1; west += stride) {
            const auto corner = [&](int east, int north) {
                return heights[(south + north * stride) * side + west + east * stride];
            };
            for (int row = 0; row <= stride; ++row) {
                for (int column = 0; column <= stride; ++column) {
                    const float more = static_cast<float>(std::max(column, row)) * perSample;
                    const float less = static_cast<float>(std::min(column, row)) * perSample;
                    const float between = column > row ? corner(1, 0) : corner(0, 1);
                    result[(south + row) * side + west + column] =
                        corner(0, 0) * (1 - more) + between * (more - less) + corner(1, 1) * less;
                }
            }
        }
    }
    return result;
}

float largestError(const std::vector<float>& fine, const std::vector<float>& coarse, std::optional<double> seaLevel) {
    const auto sea = static_cast<float>(seaLevel.value_or(-HUGE_VAL));
    float largest = 0;
    for (std::size_t i = 0; i < fine.size(); ++i) {
        const bool floodsOrDries = (fine[i] < sea) != (coarse[i] < sea);
        const float weight = floodsOrDries ? waterlineWeight : fine[i] < sea ? seaBedWeight : 1;
        largest = std::max(largest, std::abs(fine[i] - coarse[i]) * weight);
    }
    return largest;
}

}  // namespace

int Mesh::stepWithin(double tolerance) const {
    int step = finestStep;
    while (step + 1 < std::ssize(errors) && errors[step + 1] < tolerance) ++step;
    return step;
}

Mesh makeMesh(const std::vector<float>& heights, int intervals, int parentIntervals, std::optional<double> seaLevel) {
    Mesh mesh{.side = samplesFor(intervals), .finestStep = intervals < 2 ? 1 : 0};
    const int span = mesh.side - 1;

    const std::vector<float> parent = coarsened(heights, mesh.side, span / std::clamp(parentIntervals, 1, span));
    mesh.heights.reserve(heights.size());
    for (std::size_t i = 0; i < heights.size(); ++i) mesh.heights.emplace_back(heights[i], parent[i]);

    for (const int column : {0, span / 2, span}) {
        for (int row = 0; row <= span; ++row) mesh.columns.push_back(mesh.heights[row * mesh.side + column]);
    }

    mesh.errors.push_back(0);
    for (int stride = 2; stride <= span; stride *= 2) {
        mesh.errors.push_back(largestError(heights, coarsened(heights, mesh.side, stride), seaLevel));
    }
    const auto [lowest, highest] = std::ranges::minmax(heights);
    mesh.lowest = lowest;
    mesh.highest = highest;
    return mesh;
}

}  // namespace farshore::terrain
