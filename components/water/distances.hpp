#pragma once

#include <span>
#include <vector>

// Distances over a square grid of depths, in which a point at 0 or less is dry. They are in spacings.
namespace farshore::water {

/// To the nearest dry point, and at most `reach`.
[[nodiscard]] std::vector<float> distancesToDry(std::span<const float> depths, int side, int reach);

/// To where the depth passes 0 between two points, and at most `reach`.
[[nodiscard]] std::vector<float> distancesToWaterline(std::span<const float> depths, int side, int reach);

}  // namespace farshore::water
