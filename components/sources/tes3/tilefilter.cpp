#include "components/sources/tes3/tilefilter.hpp"

namespace farshore::sources::tes3 {

std::pair<int, int> pointsBetween(double from, double to, double origin, double spacing, int count) {
    if (spacing <= 0) return {0, from <= origin && origin <= to ? count : 0};
    const auto bounded = [count](double index) { return static_cast<int>(std::clamp<double>(index, 0, count)); };
    return {bounded(std::ceil((from - origin) / spacing)), bounded(std::floor((to - origin) / spacing) + 1)};
}

std::vector<TileFilter::Share> TileFilter::sharesAlong(double origin, int count, int cell) const {
    std::vector<Share> shares;
    const double half = width_ / 2;
    for (int tile = 0; tile < tilesPerSide; ++tile) {
        const double from = cell * cellSize + tile * tileSize;
        const double to = from + tileSize;
        const auto [first, end] = pointsBetween(from - half, to + half, origin, grid_.spacing, count);
        for (int point = first; point < end; ++point) {
            const double centre = origin + point * grid_.spacing;
            const double overlap = std::min(to, centre + half) - std::max(from, centre - half);
            if (overlap > 0) shares.push_back({point, tile, static_cast<float>(overlap / width_)});
        }
    }
    return shares;
}

}  // namespace farshore::sources::tes3
