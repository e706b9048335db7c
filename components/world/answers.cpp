#include "components/world/answers.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace farshore::world {
namespace {

void checkSize(std::size_t count, const core::Grid& grid) {
    if (count != grid.count()) throw std::runtime_error("the source gave ground of the wrong size");
}

void checkHeights(const std::vector<float>& heights, const core::Grid& grid) {
    checkSize(heights.size(), grid);
    const auto isSound = [](float height) { return std::abs(height) < 1e9F; };
    // Counting vectorises, and stopping at the first would not.
    if (std::ranges::count_if(heights, isSound) < std::ssize(heights)) {
        throw std::runtime_error("the source gave a height that is not finite");
    }
}

}  // namespace

std::vector<float> heightsIn(const WorldSource& source, const core::Grid& grid) {
    std::vector<float> heights = source.readHeights(grid);
    checkHeights(heights, grid);
    return heights;
}

Ground groundIn(const WorldSource& source, const core::Grid& grid) {
    Ground ground = source.readGround(grid);
    checkHeights(ground.heights, grid);
    for (const LayerWeights& layer : ground.layers) checkSize(layer.weights.size(), grid);
    for (const std::size_t count : {ground.normals.size(), ground.tint.size(), ground.canopy.size()}) {
        if (count > 0) checkSize(count, grid);
    }
    return ground;
}

std::vector<std::uint8_t> holesIn(const WorldSource& source, const core::Grid& grid) {
    std::vector<std::uint8_t> holes = source.readHoles(grid);
    if (std::ranges::none_of(holes, std::identity())) return {};
    checkSize(holes.size(), grid);
    return holes;
}

}  // namespace farshore::world
