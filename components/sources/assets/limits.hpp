#pragma once

#include <cstddef>

namespace farshore::sources::assets {

inline constexpr std::size_t maxFileBytes = 256UZ << 20;
inline constexpr std::size_t maxImageSide = 16384;
inline constexpr std::size_t maxImagePixels = 8192UZ * 8192;

// A mesh or a node counts each time that the model uses it.
inline constexpr std::size_t maxTriangles = 4'000'000;
inline constexpr std::size_t maxVertices = 3 * maxTriangles;
inline constexpr std::size_t maxNodes = 100'000;
inline constexpr std::size_t maxLights = 256;
inline constexpr int maxNesting = 256;
inline constexpr float maxCoordinate = 1e9F;
inline constexpr double maxLightMetres = 1000;  ///< A longer range is cut to this.

}  // namespace farshore::sources::assets
