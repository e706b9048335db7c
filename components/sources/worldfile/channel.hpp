#pragma once

#include <algorithm>

#include "components/world/waters.hpp"

namespace farshore::sources::worldfile {

/// The ground across a river. Lengths are in metres, and distances from its line.
struct Channel {
    explicit Channel(double width)
        : waterline(width / 2),
          edge(waterline * world::Waters::riverOverlap),
          reach(edge + std::clamp(1.5 * width, 12.0, 80.0)),
          depth(std::clamp(width / 10, 0.6, 4.0)),
          freeboard(std::min(depth / 2, 0.6)) {}

    /// Over the water's level.
    [[nodiscard]] double heightAt(double distance) const {
        if (distance < waterline) return depth * (distance * distance / (waterline * waterline) - 1);
        const double left = std::max(0.0, (edge - distance) / (edge - waterline));
        return freeboard * (1 - left * left);
    }

    double waterline;
    double edge;   ///< Of the water that is drawn.
    double reach;  ///< Where the banks have become the land.
    double depth;
    double freeboard;  ///< Of the banks, at the edge.
};

}  // namespace farshore::sources::worldfile
