#pragma once

#include <cstddef>

#include "components/settings/settings.hpp"

namespace farshore::terrain {

/// The smallest chunk is an eighth of a cell.
inline constexpr int finestLevel = -3;
inline constexpr int maxIntervals = 512;

/// What the settings make of a chunk of one level.
struct Detail {
    int intervals;             ///< Along each edge of its mesh.
    int mapSide;               ///< Texels along each edge of its normals and layer weights.
    int compositeSide;         ///< Texels along each edge of its composite map; 0 if it draws the real layers.
    std::size_t piecesAcross;  ///< The composite map is baked in this many pieces, squared.
};

/// A `reference` chunk is as fine as a pixel can show, with real layers.
[[nodiscard]] Detail detailOf(int level, const settings::Terrain& settings, bool reference = false);

}  // namespace farshore::terrain
