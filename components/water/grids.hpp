#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include <osg/Vec2i>
#include <osg/Vec3d>

#include "components/core/geometry.hpp"

namespace farshore::water {

/// A square of one of the nested grids. Its whole numbers count the finest grid's spacings from `Grids::origin`, so
/// that two blocks work out the same floats for a vertex that they share.
struct GridBlock {
    static constexpr int wavyIntervals = 32;

    osg::Vec2i first;
    std::int32_t step = 1;      ///< From one vertex to the next.
    std::int32_t nextStep = 1;  ///< The next grid's. Vertices on this grid's border move back on to its.
    osg::Vec2i gridMin;
    osg::Vec2i gridMax;
};

/// Square grids round an eye, each with blocks twice as wide as the one inside it, and each on its own lattice through
/// the world's origin. A grid is 8 x 8 blocks.
struct Grids {
    struct Options {
        double finestSpacing;
        double wavyReach;  ///< Further out, a block is one quad.
        double reach;
    };

    /// `eye` is from the water's level.
    Grids(const osg::Vec3d& eye, const Options& options, const std::function<bool(const core::Rect&)>& shows);

    osg::Vec2d origin;
    double spacing;
    std::vector<GridBlock> wavy;
    std::vector<GridBlock> flat;
};

}  // namespace farshore::water
