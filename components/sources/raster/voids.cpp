#include "components/sources/raster/voids.hpp"

namespace farshore::sources::raster {
namespace {

constexpr std::size_t maxMaskSamples = 512 * 512;
constexpr std::size_t largeVoidSamples = 64;  ///< Of the mask.

struct Void {
    std::vector<std::array<int, 2>> samples;
    bool open = false;
};

/// The void that holds (`x`, `y`). Its samples become infinite, so that each is found once.
Void takeVoid(Plane& heights, int x, int y, float seaLevel) {
    Void found;
    const auto visit = [&](int column, int row) {
        if (!heights.window.contains(column, row) || heights.at(column, row) <= seaLevel) {
            found.open = true;
        } else if (std::isnan(heights.at(column, row))) {
            heights.at(column, row) = HUGE_VALF;
            found.samples.push_back({column, row});
        }
    };
    visit(x, y);
    for (std::size_t next = 0; next < found.samples.size();) {
        const auto [column, row] = found.samples[next++];
        visit(column - 1, row);
        visit(column + 1, row);
        visit(column, row - 1);
        visit(column, row + 1);
    }
    return found;
}

}  // namespace

OpenVoids::OpenVoids(const Samples& samples, std::optional<double> seaLevel) : raster_(samples.window()) {
    while (raster_.coarser(level_).count() > maxMaskSamples) ++level_;
    Plane heights = samples.read(level_, raster_.coarser(level_));
    const std::size_t large = std::min(largeVoidSamples, heights.window.count());
    mask_ = Plane(heights.window.grown(2));
    forEachSample(heights.window, [&](int x, int y) {
        if (!std::isnan(heights.at(x, y))) return;
        const Void found = takeVoid(heights, x, y, static_cast<float>(seaLevel.value_or(-HUGE_VAL)));
        if (!found.open || found.samples.size() < large) return;
        for (const auto& [column, row] : found.samples) mask_.at(column, row) = 1;
    });
    // Halving shrinks a void, so the mask grows to take in its fringe.
    for (int pass = 0; pass < 2; ++pass) paste(blurred(mask_), mask_);
}

}  // namespace farshore::sources::raster
