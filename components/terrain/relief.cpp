#include "components/terrain/relief.hpp"

#include <algorithm>
#include <cmath>

namespace farshore::terrain {
namespace {

/// Of the samples from one corner to the other, both included.
Relief::Block extremes(const Mesh& mesh, int west, int south, int east, int north) {
    Relief::Block block{HUGE_VALF, -HUGE_VALF};
    for (int row = south; row <= north; ++row) {
        for (int column = west; column <= east; ++column) {
            const osg::Vec2f& pair = mesh.heights[static_cast<std::size_t>(row) * mesh.side + column];
            block = {std::min({block.lowest, pair.x(), pair.y()}), std::max({block.highest, pair.x(), pair.y()})};
        }
    }
    return block;
}

}  // namespace

Relief reliefOf(const Mesh& mesh, double width) {
    const int span = mesh.side - 1;
    Relief relief;
    for (int i = 0; i < std::ssize(relief.blocks); ++i) {
        const auto from = [span](int block) { return block * span / blocksAcross; };
        const auto to = [span](int block) { return ((block + 1) * span + blocksAcross - 1) / blocksAcross; };
        const int x = i % blocksAcross;
        const int y = i / blocksAcross;
        relief.blocks[i] = extremes(mesh, from(x), from(y), to(x), to(y));
    }
    if (span < Relief::cuts) return relief;

    const int step = span / Relief::cuts;
    float rise = 0;
    for (int cut = 1; cut < Relief::cuts; ++cut) {
        for (int piece = 0; piece < Relief::cuts; ++piece) {
            const Relief::Block eastward = extremes(mesh, piece * step, cut * step, (piece + 1) * step, cut * step);
            const Relief::Block northward = extremes(mesh, cut * step, piece * step, cut * step, (piece + 1) * step);
            relief.walls[0][cut - 1][piece] = eastward.lowest;
            relief.walls[1][cut - 1][piece] = northward.lowest;
            rise = std::max({rise, eastward.highest - eastward.lowest, northward.highest - northward.lowest});
        }
    }
    relief.steepest = static_cast<float>(rise * Relief::cuts / width);
    return relief;
}

}  // namespace farshore::terrain
