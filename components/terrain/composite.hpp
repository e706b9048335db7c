#pragma once

#include <cstdint>
#include <vector>

#include "components/core/geometry.hpp"
#include "components/core/image.hpp"

namespace farshore::terrain {

struct CompositeLayer {
    const core::Mipmaps* texture;  ///< Square, a power of two wide.
    double tileSize;
    const std::uint8_t* weights;
};

/// The maps that say what to blend. Like the result, each has texels on all four edges of the area, so that
/// neighbours agree there.
struct CompositeInput {
    core::Rect area;
    int mapSide = 0;
    int mapStride = 0;  ///< From one row of a map to the next.
    std::vector<CompositeLayer> layers;
    /// Optional: how much of the textures' pattern shows, and not just their mean. A cliff's would be stretched.
    const std::uint8_t* pattern = nullptr;
    const core::Rgba* tint = nullptr;  ///< Optional.
};

/// Whether texels this wide show any more of a layer than its mean colour.
[[nodiscard]] bool showsPattern(const CompositeLayer& layer, double texelSize);

/// The layers blended as seen from above. Each piece works on only the layers that it has; their number changes
/// the cost and never the picture.
[[nodiscard]] core::Image bakeComposite(const CompositeInput& input, int side, std::size_t piecesAcross = 1);

}  // namespace farshore::terrain
