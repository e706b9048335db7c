#include "components/terrain/patches.hpp"

#include <algorithm>

namespace farshore::terrain {

Patches makePatches(std::span<const Leaf> leaves, const render::Viewpoint& viewpoint, const PatchOptions& options) {
    Patches result;
    result.patches.reserve(128);
    for (const Leaf& leaf : leaves) {
        if (leaf.bounds.zMax() < options.hiddenBelow || !viewpoint.sees(leaf.bounds)) continue;
        const Mesh& mesh = leaf.chunk->mesh;
        const bool isQuarter = leaf.tile != leaf.chunk->tile;
        const int span = (mesh.side - 1) / (isQuarter ? 2 : 1);
        const int stride =
            std::min(span, 1 << mesh.stepWithin(options.errorPixels * leaf.distance / viewpoint.pixelsPerRadian));
        result.patches.push_back({.tile = leaf.tile,
                                  .chunk = {leaf.chunk->shared_from_this(), leaf.chunk},
                                  .morph = leaf.morph,
                                  .distance = leaf.distance,
                                  .firstColumn = isQuarter ? (leaf.tile.x & 1) * span : 0,
                                  .firstRow = isQuarter ? (leaf.tile.y & 1) * span : 0,
                                  .stride = stride,
                                  .intervals = span / stride});
    }
    stitch(result);
    std::ranges::sort(result.patches, {}, &Patch::distance);
    return result;
}

}  // namespace farshore::terrain
