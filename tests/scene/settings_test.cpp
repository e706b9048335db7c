#include <atomic>
#include <climits>

#include "tests/scene/stage.hpp"

namespace farshore::test {
namespace {

using TerrainKeys = Stage;
using ViewKeys = Stage;
using PagingKeys = Stage;
using Controls = Stage;

/// In the middle of cell (0, 0), so that the active grid runs from -128 to 256.
const Pose onFoot = northFrom({64, 64, 10});

/// A red cube that stands on the ground, with this bounding radius.
void placeCube(World& world, const osg::Vec3d& position, float radius) {
    const float half = 1 / std::sqrt(3.0F);
    if (world.models.empty()) world.addModel({box({red}, {0, 0, half}, {half, half, half})});
    world.place({.position = position, .scale = radius});
}

TEST_F(TerrainKeys, WithoutDistantTerrainOnlyTheActiveGridShows) {
    EXPECT_EQ(count(show(above(64, 64, 500)), Hue::Green), pixels);

    settings.terrain.distantTerrain = false;
    show(above(64, 64, 500));
    for (const double inside : {-120, 248}) EXPECT_EQ(hueAt({inside, inside, 0}), Hue::Green);
    for (const double outside : {-136, 264}) {
        EXPECT_EQ(hueAt({outside, 64, 0}), Hue::Background);
        EXPECT_EQ(hueAt({64, outside, 0}), Hue::Background);
    }
}

TEST_F(TerrainKeys, VertexLodModDoublesOrHalvesEachEdgeAndLeavesTheChunks) {
    const Pose high = above(64, 64, 200);  // No chunk is under a cell wide.
    const Selected plain = select(high);
    EXPECT_EQ(plain.terrainVertices, plain.chunks * 65 * 65);

    for (const auto& [mod, side] : {std::pair{-1, 33}, {-2, 17}, {INT_MIN, 2}}) {
        settings.terrain.vertexLodMod = mod;
        const Selected fewer = select(high);
        EXPECT_EQ(fewer.terrainVertices, plain.chunks * side * side) << mod;
        EXPECT_EQ(fewer.compositeMaps, plain.compositeMaps) << mod;
    }

    settings.terrain.vertexLodMod = 1;
    const Selected more = select(high);
    EXPECT_EQ(more.chunks, plain.chunks);
    EXPECT_GT(more.terrainVertices, 2 * plain.terrainVertices);
    EXPECT_LT(more.terrainVertices, plain.chunks * 129 * 129) << "one cell has no more than 65 x 65 heights";
}

TEST_F(TerrainKeys, VertexLodModLeavesNearGroundAsItIs) {
    world = hills();
    settings.camera.viewingDistance = 300;
    const Pose close = above(64, 64, world.height(64, 64) + 25);
    const core::Image plain = show(close);
    for (const int mod : {-3, INT_MAX}) {
        settings.terrain.vertexLodMod = mod;
        EXPECT_LT(difference(show(close), plain), 0.1) << mod;
    }
}

TEST_F(TerrainKeys, AHigherLodFactorGivesMoreChunks) {
    settings.camera.viewingDistance = 1000;
    std::size_t fewer = 0;
    for (const double factor : {0.25, 1.0, 2.0}) {
        settings.terrain.lodFactor = factor;
        const std::size_t chunks = select(onFoot).chunks;
        EXPECT_GT(chunks, fewer * 3 / 2) << factor;
        fewer = chunks;
    }
}

TEST_F(TerrainKeys, CompositeMapLevelIsTheSmallestChunkWithAMap) {
    settings.camera.viewingDistance = 600;
    const auto withoutMaps = [&](int level, const Pose& pose) {
        settings.terrain.compositeMapLevel = level;
        const Selected selected = select(pose);
        return selected.chunks - selected.compositeMaps;
    };
    EXPECT_EQ(withoutMaps(-3, onFoot), 0U);
    EXPECT_GT(withoutMaps(0, onFoot), withoutMaps(-1, onFoot));
    EXPECT_EQ(withoutMaps(0, above(64, 64, 200)), 0U);
    EXPECT_GT(withoutMaps(1, above(64, 64, 200)), 0U);

    settings.terrain.compositeMapLevel = INT_MAX;
    EXPECT_EQ(select(onFoot).compositeMaps, 0U);
}

TEST_F(TerrainKeys, AHigherCompositeMapResolutionComesCloserToTheRealLayers) {
    world.setLayers({{halves(red, green)}}, 32);
    settings.camera.viewingDistance = 400;
    settings.terrain.compositeMapLevel = 10;
    const core::Image real = show(above(64, 64, 170));

    settings.terrain.compositeMapLevel = 0;
    double worse = 255;
    for (const int resolution : {1, 24, 256}) {
        settings.terrain.compositeMapResolution = resolution;
        const double error = difference(show(above(64, 64, 170)), real);
        EXPECT_LT(error, worse * 0.75) << resolution;
        worse = error;
    }
    EXPECT_LT(worse, 12);
}

TEST_F(TerrainKeys, MaxCompositeGeometrySizeChangesThePiecesAndNeverThePicture) {
    world = hills();
    settings.terrain.maxCompositeGeometrySize = 1000;
    const Selected whole = select(overHills);
    const core::Image picture = frame();
    EXPECT_EQ(whole.compositePieces, whole.compositeMaps);

    settings.terrain.maxCompositeGeometrySize = 1;
    const Selected split = select(overHills);
    EXPECT_EQ(split.compositeMaps, whole.compositeMaps);
    EXPECT_GT(split.compositePieces, 4 * whole.compositePieces);
    EXPECT_EQ(difference(frame(), picture), 0);
}

TEST_F(TerrainKeys, DebugChunksOutlinesChunksAndColoursEachBatch) {
    const std::vector<osg::Vec3d> places{{40, 64, 0}, {88, 64, 0}, {-40, 64, 0}, {168, 64, 0}};
    for (const osg::Vec3d& place : places) placeCube(world, place, 14);
    const auto apart = [&](int a, int b) {
        const auto top = [&](int i) { return core::Image(1, 1, colorAt(places[i] + osg::Vec3d(0, 0, 16))); };
        return difference(top(a), top(b));
    };
    EXPECT_EQ(count(show(above(64, 64, 170)), Hue::Yellow), 0);
    EXPECT_LT(apart(0, 2) + apart(0, 3), 5);

    settings.terrain.debugChunks = true;
    show(above(64, 64, 170));
    for (const osg::Vec3d& border : {osg::Vec3d(0, 30, 0), {128, 30, 0}, {30, 0, 0}, {30, 128, 0}}) {
        EXPECT_EQ(hueAt(border), Hue::Yellow);
    }
    EXPECT_EQ(hueAt({30, 30, 0}), Hue::Green);
    EXPECT_LT(apart(0, 1), 3) << "these two share a chunk";
    EXPECT_GT(apart(0, 2), 10);
    EXPECT_GT(apart(0, 3), 10);
}

TEST_F(TerrainKeys, ObjectsBeyondTheActiveGridNeedObjectPagingAndDistantTerrain) {
    placeCube(world, {20, 200, 0}, 20);
    placeCube(world, {120, 400, 0}, 40);
    for (const auto& [paging, distant] : {std::pair{true, true}, {false, true}, {true, false}}) {
        settings.terrain.objectPaging = paging;
        settings.terrain.distantTerrain = distant;
        EXPECT_EQ(select(onFoot).objects, paging && distant ? 2U : 1U);
        frame();
        EXPECT_EQ(hueAt({20, 200, 10}), Hue::Red);
        EXPECT_EQ(hueAt({120, 400, 25}) == Hue::Red, paging && distant);
    }
}

TEST_F(TerrainKeys, ObjectPagingActiveGridBatchesNearObjectsAndKeepsThePicture) {
    placeCube(world, {20, 200, 0}, 20);
    placeCube(world, {120, 400, 0}, 40);
    EXPECT_EQ(select(onFoot).mergedObjects, 2U);
    const core::Image batched = frame();

    settings.terrain.objectPagingActiveGrid = false;
    const Selected selected = select(onFoot);
    EXPECT_EQ(selected.objects, 2U);
    EXPECT_EQ(selected.mergedObjects, 1U);
    EXPECT_LT(difference(frame(), batched), 0.1);
}

TEST_F(TerrainKeys, AModelIsBatchedWhenMergeFactorLiftsItsBenefitAboveItsCost) {
    // Cost: 24 vertices x 1 cell. Benefit: 4 draws x the factor.
    for (const double x : {-100, -75, -50, -25}) placeCube(world, {x, -30, 0}, 10);
    settings.camera.viewingDistance = 600;
    for (const auto& [factor, batched] : {std::pair{5.9, 0U}, {6.1, 4U}}) {
        settings.terrain.objectPagingMergeFactor = factor;
        const Selected selected = select(above(64, 64, 300));
        EXPECT_EQ(selected.mergedObjects, batched);
        EXPECT_EQ(selected.objects, 4U);
        frame();
        EXPECT_EQ(hueAt({-50, -30, 10}), Hue::Red);
    }
}

/// One cube whose radius over its distance is 0.05. Its cost is 24 vertices x 2 cells, and its benefit 250.
struct MinSize : Stage {
    MinSize() {
        placeCube(world, {64, 664, 0}, 30);
        settings.camera.viewingDistance = 1000;
    }

    void expectLimit(double& key, double limit) {
        for (const bool shows : {true, false}) {
            key = limit * (shows ? 0.9 : 1.1);
            EXPECT_EQ(select(onFoot).objects, shows ? 1U : 0U) << key;
            EXPECT_EQ(count(frame(), Hue::Red) > 0, shows) << key;
        }
    }
};

TEST_F(MinSize, AnObjectShowsWhileItsRadiusOverItsDistanceReachesIt) {
    expectLimit(settings.terrain.objectPagingMinSize, 0.05);
}

TEST_F(MinSize, MergeFactorScalesItForTheCheapestModels) {
    settings.terrain.objectPagingMinSize = 0.1;
    settings.terrain.objectPagingMinSizeCostMultiplier = 1e-6;
    expectLimit(settings.terrain.objectPagingMinSizeMergeFactor, 0.5);
}

TEST_F(MinSize, CostMultiplierDecidesHowCheapAModelIs) {
    settings.terrain.objectPagingMinSize = 0.1;
    // Solves f + (1 - f) x 0.3 = 0.5, where f = 48 x multiplier / 250.
    expectLimit(settings.terrain.objectPagingMinSizeCostMultiplier, 0.2 / 0.7 * 250 / 48);
}

TEST_F(MinSize, DropsNothingInTheActiveGridWhichFollowsThePlayer) {
    settings.terrain.objectPagingMinSize = 10;
    EXPECT_EQ(count(show(onFoot), Hue::Red), 0);
    scene->setPlayer(osg::Vec3d(64, 600, 0));
    EXPECT_GT(count(settle(), Hue::Red), 20);
    scene->setPlayer(std::nullopt);
    EXPECT_EQ(count(settle(), Hue::Red), 0);
}

TEST_F(ViewKeys, NothingShowsBeyondTheViewingDistance) {
    placeCube(world, {64, 1264, 0}, 100);
    EXPECT_GT(count(show(northFrom({64, 64, 200})), Hue::Red), 0);
    EXPECT_EQ(hueAt({300, 900, 0}), Hue::Green);

    settings.camera.viewingDistance = 600;
    EXPECT_EQ(count(show(northFrom({64, 64, 200})), Hue::Red), 0);
    EXPECT_EQ(hueAt({64, 550, 0}), Hue::Green);
    EXPECT_NE(hueAt({300, 900, 0}), Hue::Green);
}

TEST_F(ViewKeys, NothingShowsNearerThanTheNearClip) {
    settings.camera.viewingDistance = 200;
    for (const auto& [nearClip, hue] : {std::pair{9.9, Hue::Green}, {10.1, Hue::Background}}) {
        settings.camera.nearClip = nearClip;
        EXPECT_EQ(count(show(above(64, 64, 10)), hue), pixels) << nearClip;
    }
}

/// Black ground straight below, so that all its light is the air's.
struct Air : Stage {
    Air() { world.setLayers({plainLayer({0, 0, 0})}); }

    /// Linear, and of the green channel.
    double lightFrom(double distance) {
        show(above(0, 0, distance));
        return std::pow(colorAt({0, 0, 0}).g / 255.0, 2.2);
    }
};

TEST_F(Air, DistantFogRunsLinearlyFromItsStartToItsEnd) {
    settings.fog = {.useDistantFog = true, .distantLandFogStart = 400, .distantLandFogEnd = 800};
    const double full = lightFrom(810);
    EXPECT_GT(full, 0.3);
    EXPECT_NEAR(lightFrom(390), 0, 0.01);
    EXPECT_NEAR(lightFrom(500), full / 4, 0.02);
    EXPECT_NEAR(lightFrom(1200), full, 0.02);
}

TEST_F(Air, WithoutDistantFogItStartsAtHalfTheViewingDistance) {
    settings.fog = {.useDistantFog = false, .distantLandFogStart = 400, .distantLandFogEnd = 800};
    EXPECT_NEAR(lightFrom(990), 0, 0.01);
    EXPECT_NEAR(lightFrom(1500), lightFrom(1990) / 2, 0.02);
}

TEST_F(Air, HazeHidesAboutTwoThirdsOfWhatLiesAtTheHazeDistance) {
    settings.camera.viewingDistance = 300;
    EXPECT_NEAR(lightFrom(100), 0, 0.01);
    settings.look.hazeDistance = 1;
    const double full = lightFrom(100);
    settings.look.hazeDistance = 100;
    EXPECT_NEAR(lightFrom(100) / full, 0.63, 0.04);
}

TEST_F(ViewKeys, TheSkyIsBlueAndWithoutItTheHostsBackgroundShows) {
    settings.camera.viewingDistance = 300;
    const Pose upwards{{0, 0, 200}, {0, 100, 300}};
    EXPECT_EQ(count(show(upwards), Hue::Background), pixels);

    settings.look.sky = true;
    const core::Image sky = show(upwards);
    EXPECT_EQ(count(sky, Hue::Background), 0);
    EXPECT_GT(meanColor(sky).z(), meanColor(sky).x() + 30);
}

TEST_F(ViewKeys, GroundErrorTradesTrianglesForALittleOfThePicture) {
    world = hills();
    settings.look.groundError = 0;
    const core::Image full = show(overHills);
    std::size_t more = SIZE_MAX;
    for (const double error : {0.0, 0.5, 4.0}) {
        settings.look.groundError = error;
        EXPECT_LT(difference(show(overHills), full), 0.01 + 3 * error) << error;
        EXPECT_LT(trianglesDrawn(), more / 4 * 3) << error;
        more = trianglesDrawn();
    }
}

TEST_F(ViewKeys, AntialiasingBlendsTheEdgesAndNothingElse) {
    world.addModel({card({.color = red, .unlit = true}, {0, 0, 5}, {20, 7, 0}, {-7, 20, 0})});
    world.place({});
    settings.camera.viewingDistance = 300;
    const auto blended = [](const core::Image& picture) {
        return std::ranges::count_if(picture.pixels, [](core::Rgba pixel) { return pixel.r > 20 && pixel.g > 20; });
    };
    const core::Image hard = show(above(0, 0, 100));
    EXPECT_EQ(blended(hard), 0);

    for (const int samples : {4, 16}) {
        settings.video.antialiasing = samples;
        const core::Image soft = show(above(0, 0, 100));
        EXPECT_GT(blended(soft), 100) << samples;
        EXPECT_LT(difference(soft, hard), 2) << samples;
    }
}

TEST_F(PagingKeys, UnderASmallMemoryBudgetDetailDropsAndNoHoleOpens) {
    world = hills();
    settings.terrain.compositeMapResolution = 256;
    constexpr std::size_t budget = 16 << 20;
    const Selected ample = select(overHills);
    ASSERT_GT(scene->paging().bytes, 2 * budget);

    settings.paging.memoryBudget = budget >> 20;
    EXPECT_LT(select(overHills).chunks, ample.chunks);
    for (int step = 0; step < 20; ++step) {
        const osg::Vec3d eye = overHills.eye + osg::Vec3d(30, 50, 0) * step;
        aim({eye, eye + osg::Vec3d(0, 1, -1)});
        EXPECT_EQ(count(step % 4 == 0 ? settle() : frame(), Hue::Background), 0) << step;
        EXPECT_LE(scene->paging().bytes, budget) << step;
    }
}

TEST_F(PagingKeys, TheUploadBudgetLimitsWhatArrivesInAFrame) {
    settings.camera.viewingDistance = 400;
    const auto mostInAFrame = [&](double mebibytes) {
        settings.paging.uploadBudget = mebibytes;
        open();
        aim(above(64, 64, 150));
        std::size_t most = 0;
        while (!scene->drawn(camera()).ready) {
            const std::size_t before = scene->paging().gpuBytes;
            startFrame();
            if (before > 0) most = std::max(most, scene->paging().gpuBytes - before);
            waitForWorkers();
        }
        return static_cast<double>(most) / (1 << 20);
    };
    EXPECT_LT(mostInAFrame(0.5), 1) << "the budget, and the chunk that passes it";
    EXPECT_GT(mostInAFrame(100), 1);
}

TEST_F(PagingKeys, OneWorkerAndEightGiveTheSamePicture) {
    world = hills();
    settings.paging.workers = 1;
    const core::Image alone = show(overHills);
    settings.paging.workers = 8;
    EXPECT_EQ(difference(show(overHills), alone), 0);
}

TEST_F(Controls, InvalidateRebuildsOnlyThatAreaWhichShowsAsItWasUntilThen) {
    const auto burnt = std::make_shared<std::atomic<bool>>();
    const core::Rect field{{20, 20}, {100, 100}};
    world.setLayers({plainLayer(green), plainLayer(red)});
    world.layerAt = [=](double x, double y) { return *burnt && field.contains(osg::Vec2d(x, y)); };
    settings.camera.viewingDistance = 600;
    static_cast<void>(select(above(64, 64, 200)));
    *burnt = true;
    EXPECT_EQ(count(settle(), Hue::Green), pixels);

    waitForWorkers();
    const PagingCounters before = scene->paging();
    scene->invalidate(field);
    EXPECT_EQ(count(frame(), Hue::Green), pixels);
    settle();
    EXPECT_EQ(hueAt({64, 64, 0}), Hue::Red);
    EXPECT_EQ(hueAt({110, 64, 0}), Hue::Green);
    EXPECT_LT(scene->paging().builds - before.builds, before.resident / 2);
}

}  // namespace
}  // namespace farshore::test
