#pragma once

#include <vector>

#include "components/core/geometry.hpp"
#include "components/terrain/detail.hpp"
#include "components/terrain/layers.hpp"
#include "components/world/source.hpp"

namespace farshore::terrain {

/// The layers that one chunk's shader can name. A composite map's colour has no such limit.
inline constexpr std::size_t paletteSize = 64;

/// What a chunk's pixels are made from. Each map has texels on the chunk's edges; a uniform one is one texel.
struct Maps {
    std::vector<world::LayerId> palette;
    /// RG: the normal's x and y. B: the canopy's cover. A: the strongest layer's place in the palette.
    core::Mipmaps surface;
    core::Mipmaps color;                 ///< The composite map, or the tint over real layers.
    std::vector<core::Mipmaps> weights;  ///< The palette's, four to a map; none under a composite map.
    core::Mipmaps canopy;                ///< Its colour, coarsely.
};

/// The points to ask the source for: the maps' texels, and one more all round for the normals.
[[nodiscard]] core::Grid groundGrid(const core::Rect& area, const Detail& detail);

[[nodiscard]] Maps makeMaps(const world::Ground& ground, const core::Rect& area, const Detail& detail,
                            const world::WorldInfo& world, const LayerLibrary& layers);

}  // namespace farshore::terrain
