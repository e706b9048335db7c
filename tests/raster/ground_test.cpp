#include <cmath>
#include <thread>

#include "components/core/noise.hpp"
#include "components/sources/raster/blockcache.hpp"
#include "tests/raster/rasters.hpp"

namespace farshore::sources::raster {
namespace {

using testing::AllOf;
using testing::Each;
using testing::Ge;
using testing::Le;

double hills(int x, int y) {
    return 600 + 200 * core::fractalNoise(x / 40.0, y / 40.0, 1, 4);
}

/// Hills with a flat sea to the east, a hole, and a large void in a corner; several blocks wide.
Recipe coast() {
    return {.width = 300, .height = 280, .value = [](int x, int y) {
                if (std::hypot(x - 60, y - 128) < 12 || x + y < 90) return noHeight;
                return std::max(0.0, hills(x, y) - 3 * x);
            }};
}

std::vector<float> heightsOf(const Field& field, const core::Grid& grid) {
    std::vector<float> heights(grid.count());
    field->read(grid, heights);
    return heights;
}

TEST_F(Raster, TheSurfacePassesThroughTheSamplesWithoutCreases) {
    const Recipe recipe{.width = 160, .value = hills};
    const Field field = open(write(recipe));
    for (int x = 0; x < 160; ++x) {
        ASSERT_NEAR(field->at(recipe.centreOf(x, 20)), hills(x, 20), 0.001);
        const osg::Vec2d seam = recipe.centreOf(x, 20.4);
        const osg::Vec2d step(0.2, 0);
        ASSERT_NEAR(field->at(seam + step) - field->at(seam), field->at(seam) - field->at(seam - step), 0.002) << x;
    }
}

TEST_F(Raster, FlatGroundDoesNotRingBesideACliff) {
    const Recipe recipe{.value = [](int x, int) { return x < 32 ? 100 : 900; }};
    const Field field = open(write(recipe));
    EXPECT_THAT(heightsOf(field, {{-150, -150}, 5, 60}), Each(AllOf(Ge(100), Le(900))));
    EXPECT_EQ(field->at(recipe.centreOf(30.5, 9.5)), 100);
}

TEST_F(Raster, AFineGridIsExactlyAtAndACoarseOneDoesNotAlias) {
    const Field field = open(write(coast()));
    for (const core::Grid grid : {core::Grid{{-6000, -5000}, 59, 200}, {{11'000, 0}, 50, 300}, {{0, 0}, 1, 1}}) {
        const std::vector<float> heights = heightsOf(field, grid);
        for (int index = 0; index < grid.side * grid.side; ++index) {
            ASSERT_EQ(heights[index], field->at(grid.point(index % grid.side, index / grid.side)));
        }
    }
    const Field checks = open(write({.value = [](int x, int y) { return (x + y) % 2 ? 100 : 300; }}));
    EXPECT_THAT(heightsOf(checks, {{-255, -255}, 120, 5}), Each(testing::FloatNear(200, 0.01)));
}

TEST_F(Raster, AHoleInASlopeIsFilledWithTheSlope) {
    const Recipe recipe{
        .value = [](int x, int y) { return std::hypot(x - 30, y - 33) < 8 ? noHeight : 500 + 3 * x + 7 * y; }};
    const Field field = open(write(recipe));
    for (int y = 24; y < 42; ++y) EXPECT_NEAR(field->at(recipe.centreOf(30, y)), 590 + 7 * y, 7);
}

TEST_F(Raster, ALargeVoidAtTheEdgeBecomesSeaWithoutAWall) {
    const Recipe recipe{.width = 128, .height = 400, .value = [](int, int y) { return y < 300 ? noHeight : 400; }};
    const Field field = open(write(recipe));
    EXPECT_LT(field->at(recipe.centreOf(64, 20)), -10);
    EXPECT_LT(steepest(*field, recipe.centreOf(64, 20), recipe.centreOf(64, 350), 5), 0.8);
}

TEST_F(Raster, OutsideTheGroundSinksGentlyToAnExactFloor) {
    const auto path = write({.value = hills});
    const Field field = open(path);
    for (const osg::Vec2d& far : {osg::Vec2d(40'000, 0), {-30'000, 30'000}, {900, -40'000}}) {
        EXPECT_LT(steepest(*field, {0, 0}, far, 5), 1);
        EXPECT_GT(field->at(far / 30), 100);
    }
    EXPECT_THAT(heightsOf(field, {{-4000, -4000}, 50, 160}), Each(Le(field->extent().highest + 1)));
    for (const double far : {2e4, 1e7, -1e300, HUGE_VAL, std::nan("")}) EXPECT_EQ(field->at({far, far}), -60);
    EXPECT_THAT(heightsOf(field, {{30'000, 0}, 4000, 9}), Each(-60));

    const Field dry = open(path, {.seaLevel = std::nullopt});
    EXPECT_EQ(dry->at({2e4, 0}), dry->extent().lowest);
    EXPECT_GT(dry->extent().lowest, 400);
}

TEST_F(Raster, AFlatSeaGetsAShelvingBedAndKeepsItsSurvey) {
    const Recipe recipe{.width = 400, .height = 400, .value = [](int x, int) { return std::max(0, 100 - x); }};
    const Field field = open(write(recipe));
    const osg::Vec2d shore = recipe.centreOf(99.5, 200);
    EXPECT_NEAR(field->at(shore + osg::Vec2d(200, 0)), -200.0 / 40, 1);
    EXPECT_EQ(field->at(shore + osg::Vec2d(7000, 0)), -60);
    EXPECT_EQ(field->surveyedAt(shore + osg::Vec2d(200, 0)), 0);
    for (int out = 20; out < 4000; out += 20) {
        ASSERT_LT(field->at(shore + osg::Vec2d(out + 20, 0)), field->at(shore + osg::Vec2d(out, 0))) << out;
    }
}

TEST_F(Raster, ASlantedCoastHasNoStaircase) {
    const Recipe recipe{.value = [](int x, int y) { return 2 * x + y < 96 ? 40 : 0; }};
    const Field field = open(write(recipe));
    std::vector<double> offsets;
    for (int step = 0; step < 100; ++step) {
        const double y = 20 + step * 0.2;
        double x = 46 - y / 2;
        while (field->at(recipe.centreOf(x, y)) > 0) x += 0.01;
        offsets.push_back(x + y / 2);
    }
    // The pixels' own outline wanders by a whole pixel.
    EXPECT_LT(std::ranges::max(offsets) - std::ranges::min(offsets), 0.25);
}

TEST_F(Raster, RealDepthsStayAsTheyAre) {
    const Recipe recipe{.value = [](int x, int) { return (x - 40) * 3; }};
    const Field field = open(write(recipe));
    for (int x = 0; x < 64; ++x) EXPECT_NEAR(field->at(recipe.centreOf(x, 30)), (x - 40) * 3, 0.001);
    EXPECT_EQ(field->at({1e5, 0}), -120);
}

TEST_F(Raster, TheSurfaceStaysWithinItsOwnBounds) {
    for (const std::optional<double> sea : {std::optional(0.0), std::optional<double>()}) {
        const auto saddle = [](int x, int y) { return x == y ? 10 + 10 * x : 300 + 200 * x; };
        const Field field = open(write({.width = 2, .height = 2, .value = saddle}), {.seaLevel = sea});
        const auto [lowest, highest] = std::ranges::minmax(heightsOf(field, {{-60, -60}, 1, 121}));
        EXPECT_GE(lowest, field->extent().lowest);
        EXPECT_EQ(highest, 500);
    }
}

TEST_F(Raster, LandWhollyBelowSeaLevelKeepsItsHeights) {
    const Recipe recipe{.value = [](int x, int y) { return -400 + x + y; }};
    EXPECT_NEAR(open(write(recipe))->at(recipe.centreOf(3, 4)), -393, 0.001);
    EXPECT_NEAR(open(write(recipe), {.seaLevel = std::nullopt})->at(recipe.centreOf(3, 4)), -393, 0.001);
}

TEST_F(Raster, OnePixelAndNoneAtAllAreWorlds) {
    const Field one = open(write({.width = 1, .height = 1}));
    EXPECT_NEAR(one->at({0, 0}), 500, 0.001);
    EXPECT_LT(steepest(*one, {0, 0}, {20'000, 0}, 5), 1);

    const Field none = open(write({.value = [](int, int) { return noHeight; }}));
    EXPECT_THAT(heightsOf(none, {{-3000, -3000}, 40, 150}), Each(-60));
    EXPECT_THAT(warnings.lines, testing::ElementsAre(testing::HasSubstr("only voids")));
}

TEST_F(Raster, NeighbouringBlocksAgreeWhereTheyOverlap) {
    const Survey survey(Samples(openDataset(write(coast())), {}, 1 << 20, warnings.log), {30, 40}, 0);
    const BlockCache cache(survey, 64 << 20);
    for (const int level : {0, 1}) {
        forEachSample({-1, -1, 2, 2}, [&](int column, int row) {
            const BlockPointer here = cache.get({level, column, row});
            const BlockPointer next = cache.get({level, column - 1, row});
            forEachSample(here->heights.window.within(next->heights.window), [&](int x, int y) {
                ASSERT_EQ(here->heights.at(x, y), next->heights.at(x, y));
                if (here->inland.empty() || next->inland.empty()) return;
                ASSERT_EQ(here->inland.at(x, y), next->inland.at(x, y));
            });
        });
    }
}

TEST_F(Raster, ThreadsAndASmallCacheChangeNothing) {
    const auto path = write(coast());
    const core::Grid grid{{-4000, -4000}, 50, 100};
    const Field tight = open(path, {.cacheBytes = 6 << 20});
    std::vector<std::vector<float>> results(4);
    {
        std::vector<std::jthread> threads;
        for (auto& result : results) threads.emplace_back([&] { result = heightsOf(tight, grid); });
    }
    EXPECT_THAT(results, Each(heightsOf(open(path), grid)));
}

TEST_F(Raster, TheCacheLetsGoOfBlocksPastItsBudget) {
    const Survey survey(Samples(openDataset(write(coast())), {}, 1 << 20, warnings.log), {30, 30}, 0);
    const BlockCache cache(survey, 4 << 20);
    std::vector<std::weak_ptr<const Block>> blocks;
    forEachSample({-2, -2, 4, 4}, [&](int x, int y) { blocks.push_back(cache.get({0, x, y})); });
    std::size_t bytes = 0;
    for (const auto& block : blocks) bytes += block.expired() ? 0 : block.lock()->byteSize();
    EXPECT_THAT(bytes, AllOf(Ge(1 << 20), Le(4 << 20)));
}

TEST_F(Raster, ARasterTooLargeToHoldIsReadInParts) {
    const Recipe recipe = coast();
    const Field field = open(write(recipe), {.maxHeldSamples = 2000});
    for (int x = 0; x < 300; ++x) ASSERT_NEAR(field->surveyedAt(recipe.centreOf(x, 279)), recipe.value(x, 279), 0.001);
    EXPECT_NEAR(field->at(recipe.centreOf(60, 128)), hills(60, 128) - 180, 100);
    EXPECT_LT(field->at(recipe.centreOf(299, 128)), -10);
}

TEST_F(Raster, RowsThatAreKeptGiveTheMeansOfTheirPixels) {
    const Recipe slope{.width = 300, .height = 280};
    const Samples samples(openDataset(write(slope)), {}, 200, warnings.log);
    const Plane halves = samples.read(1, {-3, 20, 70, 143});
    forEachSample(halves.window, [&](int x, int y) {
        if (x < 0 || y >= 140) {
            ASSERT_TRUE(std::isnan(halves.at(x, y)));
        } else {
            ASSERT_EQ(halves.at(x, y), (slope.value(2 * x, 2 * y) + slope.value(2 * x + 1, 2 * y + 1)) / 2);
        }
    });
}

TEST_F(Raster, ALargeFileThatIsCutShortLaterGivesAWarning) {
    const auto path = write(coast());
    const Field field = open(path, {.maxHeldSamples = 200});
    while (GDALFlushCacheBlock()) {
    }
    std::filesystem::resize_file(path, 1000);
    EXPECT_TRUE(std::isfinite(field->at({0, 0})));
    EXPECT_THAT(warnings.lines, testing::ElementsAre(testing::HasSubstr("heights.tif: is damaged")));
}

}  // namespace
}  // namespace farshore::sources::raster
