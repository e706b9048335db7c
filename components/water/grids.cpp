#include "components/water/grids.hpp"

#include <cmath>

namespace farshore::water {
namespace {

constexpr int half = 4;        // Blocks from a grid's centre to its border. The eye is at most one off the centre.
constexpr int mostGrids = 23;  // More would not fit in 32 bits.

}  // namespace

Grids::Grids(const osg::Vec3d& eye, const Options& options, const std::function<bool(const core::Rect&)>& shows)
    : spacing(options.finestSpacing) {
    const auto clearOf = [this](int grid) { return std::ldexp((half - 1) * GridBlock::wavyIntervals * spacing, grid); };
    while (clearOf(0) < 2.5 * std::abs(eye.z()) || clearOf(mostGrids - 1) < options.reach) spacing *= 2;
    const auto centreOf = [&](int grid) {
        const double lattice = std::ldexp(2 * GridBlock::wavyIntervals * spacing, grid);
        return osg::Vec2d(std::round(eye.x() / lattice), std::round(eye.y() / lattice)) * lattice;
    };
    const auto isWavy = [&](int grid) {
        return std::hypot(grid == 0 ? 0 : clearOf(grid - 1), eye.z()) < options.wavyReach;
    };
    const auto stepOf = [&](int grid) { return (isWavy(grid) ? 1 : GridBlock::wavyIntervals) << grid; };
    origin = centreOf(0);
    const auto onMap = [this](const osg::Vec2i& point) { return origin + osg::Vec2d(point.x(), point.y()) * spacing; };

    GridBlock inner;
    for (int grid = 0; grid == 0 || clearOf(grid - 1) < options.reach; ++grid) {
        const int width = GridBlock::wavyIntervals << grid;
        const osg::Vec2d offset = (centreOf(grid) - origin) / spacing;
        const osg::Vec2i centre(static_cast<int>(std::lround(offset.x())), static_cast<int>(std::lround(offset.y())));
        const osg::Vec2i diagonal(width, width);
        GridBlock block{{}, stepOf(grid), stepOf(grid + 1), centre - diagonal * half, centre + diagonal * half};
        for (int i = 0; i < 4 * half * half; ++i) {
            block.first = block.gridMin + osg::Vec2i(i % (2 * half), i / (2 * half)) * width;
            const osg::Vec2i last = block.first + diagonal;
            const auto isInner = [&](int axis) {
                return block.first[axis] >= inner.gridMin[axis] && last[axis] <= inner.gridMax[axis];
            };
            if (isInner(0) && isInner(1)) continue;
            const auto isOnBorder = [&](int axis) {
                return block.first[axis] == block.gridMin[axis] || last[axis] == block.gridMax[axis];
            };
            const int back = block.nextStep > width ? width : 0;
            const osg::Vec2i least = block.first - osg::Vec2i(isOnBorder(1) ? back : 0, isOnBorder(0) ? back : 0);
            if (shows({onMap(least), onMap(last)})) (isWavy(grid) ? wavy : flat).push_back(block);
        }
        inner = block;
    }
}

}  // namespace farshore::water
