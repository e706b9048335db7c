#pragma once

#include <optional>

#include "components/objects/impostor.hpp"
#include "components/objects/levels.hpp"

namespace farshore::objects {

/// Cut-out cards do not simplify, and they fill each pixel many times over, so their impostor takes over early.
inline constexpr int foliagePixels = 96;
/// A solid's meshes do well until it is this small.
inline constexpr int solidPixels = 16;
/// One that still has many triangles at this size gives way sooner.
inline constexpr int intricatePixels = 32;

/// All that is worked out from a model so that it is cheap from far away.
struct Baked {
    std::vector<Level> levels;
    std::optional<Impostor> impostor;  ///< It follows the last level.
    float impostorError = 0;           ///< As `Level::error`.
};

/// Among very many models, each has few copies to repay a large impostor, so only the most intricate solids get one.
enum class Thrift : bool { No, Yes };

[[nodiscard]] Baked bake(const world::Model& model, Thrift thrift = Thrift::No);

}  // namespace farshore::objects
