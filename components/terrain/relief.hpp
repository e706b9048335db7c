#pragma once

#include <array>

#include "components/render/horizon.hpp"
#include "components/terrain/mesh.hpp"

namespace farshore::terrain {

/// A patch is culled in this many blocks, squared, row by row from the south-west.
inline constexpr int blocksAcross = 4;

/// What culling needs of a mesh, whether morphed or not.
struct Relief {
    /// The mesh is cut into this many strips, and each cut into this many pieces.
    static constexpr int cuts = render::Horizon::pieces;
    using Wall = render::Horizon::Heights;  ///< The lowest height of each piece, from the west or south.

    struct Block {
        float lowest;
        float highest;
    };
    std::array<Block, std::size_t{blocksAcross} * blocksAcross> blocks{};
    /// Along the cuts that run east, from the southernmost; then along those that run north.
    std::array<std::array<Wall, cuts - 1>, 2> walls{};
    /// The greatest rise over run of a piece. From an eye that looks down more steeply, the mesh hides little.
    /// Negative for a mesh that is too coarse to have walls.
    float steepest = -1;
};

[[nodiscard]] Relief reliefOf(const Mesh& mesh, double width);

}  // namespace farshore::terrain
