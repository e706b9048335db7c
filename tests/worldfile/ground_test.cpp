#include <cmath>
#include <set>

#include "components/sources/worldfile/fractal.hpp"
#include "tests/worldfile/fixture.hpp"

namespace farshore::sources::worldfile {
namespace {

using testing::AllOf;
using testing::Each;
using testing::Ge;
using testing::Le;
using Ground = WorldTest;

const std::string red = "[Ground red]\ncolor = #ff0000\n";

double hills(double x, double y) {
    return 300 + 250 * std::sin(x / 400) * std::cos(y / 300);
}

TEST(Fractal, RowsAndPointsAreTheSameNoise) {
    const Fractal fractal({200, 0.6F, 0.5F}, 7);
    const core::Grid grid{{-1e6 - 3.3, 2e6}, 0.5, 40};
    FractalRows rows(fractal, grid);
    for (const int row : {0, 1, 2, 3, 39, 20}) {
        for (int x = 0; x < grid.side; ++x) EXPECT_NEAR(rows.row(row)[x], fractal.at(grid.point(x, row)), 1e-4);
    }
}

TEST(Fractal, WhatAGridShowsAndHidesHasDeviationOne) {
    const core::Grid grid{{}, 37, 200};
    FractalRows rows(Fractal({200, 0.8F}, 7), grid);
    double variance = rows.hiddenDeviation() * rows.hiddenDeviation();
    for (int row = 0; row < grid.side; ++row) {
        for (const float value : rows.row(row)) variance += value * value / static_cast<double>(grid.count());
    }
    EXPECT_NEAR(variance, 1, 0.06);
}

TEST_F(Ground, ARangeOfHeightsChangesOverNearItsEnds) {
    land->height = [](double x, double) { return x / 5; };
    open(red + "height = 2 1400");
    for (double y = 0; y < 9000; y += 301) {
        for (const double height : {-50.0, 1.0, 1500.0}) EXPECT_EQ(weightAt(1, height * 5, y), 0) << height;
        for (const double height : {3.0, 700.0, 1300.0}) EXPECT_EQ(weightAt(1, height * 5, y), 255) << height;
    }
}

TEST_F(Ground, EdgesAreRaggedAndSoftUnlessAskedNotToBe) {
    land->height = [](double x, double) { return 1000 + x / 100; };
    const core::Grid across{{-19.5, 0}, 1, 40};
    const auto shades = [&](const std::string& keys) {
        open(red + "height = 1000 4000\n" + keys);
        std::set<int> seen;
        for (double y = 0; y < 5000; y += 100) seen.insert(weightAt(1, 0, y));
        return seen;
    };
    EXPECT_GT(shades("").size(), 10);
    EXPECT_THAT(shades("ragged = 0"), testing::ElementsAre(128));
    EXPECT_THAT(weights(1, across), Each(AllOf(Ge(120), Le(135))));
    shades("ragged = 0\nblend = 0");
    EXPECT_EQ(weightAt(1, -1, 0), 0);
    EXPECT_EQ(weightAt(1, 1, 0), 255);
}

TEST_F(Ground, SlopesAreInDegreesAtEverySpacingAndFromZeroHoldFlatGround) {
    for (const double spacing : {0.5, 30.0, 4000.0}) {
        const auto shareAt = [&](double degrees, const std::string& keys) {
            land->height = [=](double x, double y) {
                return (0.6 * x + 0.8 * y) * std::tan(osg::DegreesToRadians(degrees));
            };
            open(red + keys);
            return share(1, {{}, spacing, 20});
        };
        EXPECT_EQ(shareAt(0, "slope = 0 30"), 1);
        EXPECT_EQ(shareAt(0, "slope = 0 2\nragged = 9"), 1);
        EXPECT_EQ(shareAt(0, "slope = 2 90"), 0);
        EXPECT_EQ(shareAt(22, "slope = 0 30"), 1);
        EXPECT_EQ(shareAt(38, "slope = 0 30"), 0);
        EXPECT_NEAR(shareAt(60, "slope = 0 60\nragged = 0"), 0.5, 0.02);
    }
}

TEST_F(Ground, RangesThatMeetLetNothingShowThrough) {
    land->height = hills;
    open(red + "height = -100 300\n[Ground green]\ncolor = #00ff00\nheight = 300 900");
    for (const double spacing : {1, 8, 64}) EXPECT_EQ(share(0, {{-20, -20}, spacing, 64}), 0);
}

TEST_F(Ground, FortyLayersAddUpAndNeighboursAgree) {
    land->height = hills;
    std::string layers;
    for (int i = 0; i < 40; ++i) {
        layers += "[Ground " + std::to_string(i) + "]\ncolor = #fff\npatches = 90 0.1\nslope = 5 35\nheight = 0 400\n";
    }
    open(layers);
    const core::Grid west{{-128, 0}, 4, 33};
    const core::Grid east{{0, 0}, 4, 33};
    std::vector<int> sums(west.count());
    for (int layer = 0; layer <= 40; ++layer) {
        const std::vector<int> ours = weights(layer, west);
        const std::vector<int> theirs = weights(layer, east);
        for (int row = 0; row < 33; ++row) EXPECT_NEAR(ours[west.index(32, row)], theirs[east.index(0, row)], 1);
        std::ranges::transform(sums, ours, sums.begin(), std::plus());
    }
    EXPECT_THAT(sums, Each(AllOf(Ge(250), Le(260))));
}

TEST_F(Ground, PatchesCoverTheirShareAtEverySpacing) {
    for (const double cover : {0.1, 0.5, 0.8}) {
        open(red + "patches = 30 " + std::to_string(cover));
        for (const double spacing : {8, 30, 4000}) EXPECT_NEAR(share(1, {{}, spacing, 400}), cover, 0.03);
    }
}

TEST_F(Ground, PatchBordersStayPutFromOneLevelToTheNext) {
    open(red + "patches = 200 0.5");
    const core::Grid fine{{}, 2, 401};
    const core::Grid coarse{{}, 16, 51};
    const std::vector<int> fineWeights = weights(1, fine);
    const std::vector<int> coarseWeights = weights(1, coarse);
    int definite = 0;
    int agreeing = 0;
    for (int y = 0; y < 51; ++y) {
        for (int x = 0; x < 51; ++x) {
            const int weight = coarseWeights[coarse.index(x, y)];
            if (weight > 25 && weight < 230) continue;
            ++definite;
            agreeing += (weight > 128) == (fineWeights[fine.index(8 * x, 8 * y)] > 128) ? 1 : 0;
        }
    }
    EXPECT_GT(definite, 51 * 51 * 2 / 3);
    EXPECT_GT(agreeing, definite * 0.98);
    EXPECT_NEAR(share(1, coarse), 0.5, 0.4);
}

TEST_F(Ground, ABandThinnerThanTheGridFadesToItsShare) {
    land->height = [](double x, double) { return x / 10; };
    open(red + "height = 1 3");  // 20 m wide.
    for (const double offset : {0, 20, 70, 130}) {
        const core::Grid grid{{offset - 1000, 0}, 200, 10};
        EXPECT_NEAR(share(1, grid), 20.0 / 2000, 0.006);
        EXPECT_THAT(weights(1, grid), Each(Le(25)));
    }
}

TEST_F(Ground, AMaskIsStretchedOverTheWorldWithNorthUp) {
    constexpr core::Rgba black{0, 0, 0};
    writeImage("mask.tga", 2, {{}, black, black, black});
    open(red + "mask = mask.tga");
    EXPECT_EQ(weightAt(1, -6000, 6000), 255);
    EXPECT_EQ(weightAt(1, 6000, 6000), 0);
    EXPECT_EQ(weightAt(1, -6000, -6000), 0);
    EXPECT_NEAR(weightAt(1, 0, 6000), 128, 1);
    EXPECT_EQ(weightAt(1, -11000, 6000), 0);
}

TEST_F(Ground, AFineMaskIsAveragedOnACoarseGrid) {
    std::vector<core::Rgba> stripes(64 * 64);
    for (std::size_t i = 0; i < stripes.size(); i += 2) stripes[i] = {0, 0, 0};
    writeImage("mask.tga", 64, stripes);
    open(red + "mask = mask.tga");
    EXPECT_THAT(weights(1, {{-9000, -9000}, 1100, 16}), Each(AllOf(Ge(126), Le(129))));
}

TEST_F(Ground, VariationBreaksUpAColourAndKeepsItsMean) {
    open("");
    EXPECT_TRUE(opened.source->readGround({{}, 1, 8}).tint.empty());
    open("color = #808080\nvariation = 1");
    for (const double spacing : {0.5, 500.0}) {
        const auto tints = opened.source->readGround({{}, spacing, 64}).tint;
        const auto [darkest, brightest] = std::ranges::minmax(tints, {}, &core::Rgba::g);
        EXPECT_GT(brightest.g - darkest.g, 25);
    }
    double sum = 0;
    for (const core::Rgba tint : opened.source->readGround({{}, 500, 100}).tint) sum += tint.g / 255.0;
    EXPECT_NEAR(opened.source->readLayer(0).color.pixels[0].g * sum / (100 * 100), 128, 2);
}

TEST_F(Ground, FlatSeaFloorIsOnePlainLayer) {
    land->height = [](double, double) { return -60; };
    openText("[World]\nheights = h");
    const world::Ground ground = opened.source->readGround({{}, 64, 32});
    ASSERT_EQ(ground.layers.size(), 1);
    EXPECT_THAT(ground.layers[0].weights, AllOf(testing::SizeIs(32 * 32), Each(255)));
    EXPECT_TRUE(ground.tint.empty() && ground.canopy.empty());
}

}  // namespace
}  // namespace farshore::sources::worldfile
