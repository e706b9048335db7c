#include "components/water/distances.hpp"

#include <algorithm>
#include <cmath>

namespace farshore::water {

std::vector<float> distancesToDry(std::span<const float> depths, int side, int reach) {
    const auto most = static_cast<float>(reach);
    std::vector<float> inColumn(depths.size());
    for (std::size_t i = 0; i < depths.size(); ++i) {
        const float below = i < 1UZ * side ? most : std::min(inColumn[i - side] + 1, most);
        inColumn[i] = depths[i] > 0 ? below : 0;
    }
    for (std::size_t i = depths.size() - side; i-- > 0;) inColumn[i] = std::min(inColumn[i], inColumn[i + side] + 1);

    std::vector<float> distances(depths.size(), most * most);
    for (std::size_t row = 0; row < depths.size(); row += side) {
        for (int across = -reach; across <= reach; ++across) {
            const auto squared = static_cast<float>(across * across);
            for (int column = std::max(0, -across); column < std::min(side, side - across); ++column) {
                const float along = inColumn[row + column + across];
                distances[row + column] = std::min(distances[row + column], along * along + squared);
            }
        }
    }
    for (float& distance : distances) distance = std::sqrt(distance);
    return distances;
}

std::vector<float> distancesToWaterline(std::span<const float> depths, int side, int reach) {
    std::vector<float> distances(depths.size(), static_cast<float>(reach * reach));
    const auto cross = [&](int column, int row, int east, int north) {
        const float here = depths[1UZ * row * side + column];
        const float there = depths[1UZ * (row + north) * side + column + east];
        if ((here > 0) == (there > 0)) return;
        const float share = here / (here - there);
        for (int y = std::max(0, row - reach + 1); y <= std::min(side - 1, row + reach); ++y) {
            for (int x = std::max(0, column - reach + 1); x <= std::min(side - 1, column + reach); ++x) {
                const float across = static_cast<float>(x - column) - share * static_cast<float>(east);
                const float up = static_cast<float>(y - row) - share * static_cast<float>(north);
                float& nearest = distances[1UZ * y * side + x];
                nearest = std::min(nearest, across * across + up * up);
            }
        }
    };
    for (int row = 0; row + 1 < side; ++row) {
        for (int column = 0; column + 1 < side; ++column) {
            cross(column, row, 1, 0);
            cross(column, row, 0, 1);
        }
    }
    for (float& distance : distances) distance = std::sqrt(distance);
    return distances;
}

}  // namespace farshore::water
