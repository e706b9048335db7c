#pragma once

#include <memory>
#include <span>
#include <vector>

#include "components/terrain/quadtree.hpp"

namespace farshore::terrain {

/// One draw of ground: a chunk, or the quarter of one that stands in for a child.
struct Patch {
    core::Tile tile;
    std::shared_ptr<const Chunk> chunk;
    float morph = 0;
    double distance = 0;
    int firstColumn = 0;  ///< Its south-west corner among the chunk's samples.
    int firstRow = 0;
    int stride = 1;  ///< Samples from one vertex to the next.
    int intervals = 1;
    std::size_t firstRim = 0;
    float rimShift = 0;  ///< The most that stitching has moved its rims by.
    float rimGap = 0;    ///< The widest gap that is left between a rim and a neighbour's, for the hem to cover.
    std::uint16_t blocks = 0xffff;  ///< A bit for each of its blocks that can show.
};

enum Side { South, North, West, East };

struct Patches {
    std::vector<Patch> patches;  ///< The nearest first.
    /// The height of each patch's outermost vertices: each Side in turn, from the south or west.
    std::vector<float> rims;

    [[nodiscard]] std::span<float> rim(const Patch& patch, Side side) {
        const std::size_t count = patch.intervals + 1;
        return {&rims[patch.firstRim + side * count], count};
    }
};

struct PatchOptions {
    double errorPixels = 0;  ///< How far a coarser mesh may stray on screen.
    double hiddenBelow = -HUGE_VAL;
    double cellSize = 1;
};

/// The leaves that show, each with no more triangles than it needs, stitched together.
[[nodiscard]] Patches makePatches(std::span<const Leaf> leaves, const render::Viewpoint& viewpoint,
                                  const PatchOptions& options);

/// Fills in the rims. Where patches meet, the smaller follows the larger's edge, whatever the levels between them.
void stitch(Patches& patches);

}  // namespace farshore::terrain
