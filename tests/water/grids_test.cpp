#include "components/water/grids.hpp"

#include <map>

#include <gtest/gtest.h>

#include "components/core/random.hpp"

namespace farshore::water {
namespace {

constexpr Grids::Options options{.finestSpacing = 0.125, .wavyReach = 20, .reach = 60000};

Grids allRound(const osg::Vec3d& eye) {
    return {eye, options, [](const core::Rect&) { return true; }};
}

/// As water/sheet.vert places it.
osg::Vec2i vertexOf(const GridBlock& block, int column, int row) {
    const osg::Vec2i point = block.first + osg::Vec2i(column, row) * block.step;
    const auto back = [&](int axis) {
        const bool isOnBorder =
            point[1 - axis] == block.gridMin[1 - axis] || point[1 - axis] == block.gridMax[1 - axis];
        return isOnBorder ? (point[axis] - block.gridMin[axis]) % block.nextStep : 0;
    };
    return point - osg::Vec2i(back(0), back(1));
}

/// The blocks' edges that no neighbour has the other way round.
std::map<std::pair<osg::Vec2i, osg::Vec2i>, int> openEdgesOf(const Grids& grids) {
    std::map<std::pair<osg::Vec2i, osg::Vec2i>, int> edges;
    const auto add = [&](const osg::Vec2i& from, const osg::Vec2i& to) {
        if (from != to && edges.erase({to, from}) == 0) ++edges[{from, to}];
    };
    const auto goRound = [&](const GridBlock& block, int last) {
        for (int i = 0; i < last; ++i) {
            add(vertexOf(block, i, 0), vertexOf(block, i + 1, 0));
            add(vertexOf(block, last, i), vertexOf(block, last, i + 1));
            add(vertexOf(block, i + 1, last), vertexOf(block, i, last));
            add(vertexOf(block, 0, i + 1), vertexOf(block, 0, i));
        }
    };
    for (const GridBlock& block : grids.wavy) goRound(block, GridBlock::wavyIntervals);
    for (const GridBlock& block : grids.flat) goRound(block, 1);
    return edges;
}

TEST(Grids, HaveNoOpenEdgeWithinReachWhereverTheEyeIs) {
    std::vector<osg::Vec3d> eyes{{7.999997, 0, 2}, {79328.99, 4, 2}, {1e6, -1e6, 2}, {0, 0, 5000}, {-4, 12, -3}};
    core::Random random(2);
    for (int i = 0; i < 20; ++i) eyes.emplace_back(random.between(-1e5, 1e5), random.between(-99, 99), i);
    for (const osg::Vec3d& eye : eyes) {
        const Grids grids = allRound(eye);
        const auto edges = openEdgesOf(grids);
        EXPECT_EQ(edges.size(), 16) << "the outermost grid has four on each side";
        for (const auto& [ends, count] : edges) {
            const osg::Vec2d end = grids.origin + osg::Vec2d(ends.first.x(), ends.first.y()) * grids.spacing;
            ASSERT_GE((end - osg::Vec2d(eye.x(), eye.y())).length(), options.reach);
        }
    }
}

TEST(Grids, EachLiesOnItsOwnLatticeThroughTheWorldsOrigin) {
    const Grids grids = allRound({79328.99, -17.3, 2});
    ASSERT_FALSE(grids.wavy.empty());
    for (const GridBlock& block : grids.wavy) {
        for (const int axis : {0, 1})
            EXPECT_EQ(std::fmod(grids.origin[axis] + block.first[axis] * grids.spacing, block.step * grids.spacing), 0);
    }
}

TEST(Grids, FromHighUpTheyAreAFewFlatQuads) {
    const Grids grids = allRound({0, 0, 2000});
    EXPECT_TRUE(grids.wavy.empty());
    EXPECT_LT(grids.flat.size(), 400);
}

}  // namespace
}  // namespace farshore::water
