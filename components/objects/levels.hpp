#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "components/world/model.hpp"

namespace farshore::objects {

/// A model at one level of detail, as triangles over the vertices of its parts.
struct Level {
    float error = 0;  ///< How far its surface strays from the whole model's, in the model's units.
    float from = 0;   ///< The distance at which the model's own levels switch to it.
    std::vector<std::vector<std::uint32_t>> indices;  ///< For each part; empty where the part does not show.
};

/// Meshes to a model; an impostor may follow them.
inline constexpr int maxLevels = 7;

/// The whole model first. If it has levels of its own they follow, with no error and `from` rising;
/// if not, simplified ones follow, with `error` rising as far as `mostError`.
[[nodiscard]] std::vector<Level> makeLevels(const world::Model& model,
                                            float mostError = std::numeric_limits<float>::infinity());

[[nodiscard]] bool hasOwnLevels(const world::Model& model);
/// Only the whole model and its own levels.
[[nodiscard]] std::vector<Level> ownLevels(const world::Model& model);

}  // namespace farshore::objects
