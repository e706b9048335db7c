#include <atomic>

#include "components/core/random.hpp"
#include "tests/scene/stage.hpp"
#include "tests/support/files.hpp"

namespace farshore::test {
namespace {

using Terrain = Stage;
using Composite = Stage;

struct Coarseness {
    int vertexLodMod;
    double lodFactor;
};

struct Cliffs : Stage, testing::WithParamInterface<Coarseness> {
    Cliffs() {
        world = cliffs();
        settings.camera.viewingDistance = 6000;
        settings.terrain.vertexLodMod = GetParam().vertexLodMod;
        settings.terrain.lodFactor = GetParam().lodFactor;
    }

    /// In a level gaze each column of pixels is an upright plane, so ground never hangs over background.
    void expectNoHoles(const osg::Vec3d& eye, double heading, bool load) {
        SCOPED_TRACE(testing::Message() << eye.x() << ", " << eye.y() << ", " << eye.z() << " towards " << heading);
        aim({eye, eye + app::direction(heading, 0)});
        const core::Image level = load ? settle() : frame();
        EXPECT_GT(count(level, Hue::Green), 0);
        EXPECT_EQ(holesBelowSkyline(level), 0);
        aim({eye, eye + app::direction(heading, -1)});
        EXPECT_EQ(count(frame(), Hue::Background), 0);
    }
};

TEST_P(Cliffs, ShowNoBackgroundBelowTheSkylineAtRestOrInFlight) {
    core::Random random(GetParam().vertexLodMod + 10);
    open();
    for (int pose = 0; pose < 3; ++pose) {
        const osg::Vec2d at{random.between(-800, 800), random.between(-800, 800)};
        expectNoHoles({at, world.heightAt(at) + random.between(20, 200)}, random.between(0, 6.3F), true);
    }
    for (int step = 0; step < 8; ++step) {
        expectNoHoles({-700.0 + 170 * step, 90.0 * step, 1010}, random.between(0, 6.3F), false);
    }
}

INSTANTIATE_TEST_SUITE_P(, Cliffs,
                         testing::ValuesIn(std::vector<Coarseness>{
                             {-3, 1}, {-2, 1}, {-1, 1}, {0, 1}, {1, 1}, {2, 1}, {3, 1}, {0, 0.1}, {-3, 0.3}}),
                         [](const testing::TestParamInfo<Coarseness>& row) {
                             return "Edge" + std::to_string(8 << (row.param.vertexLodMod + 3)) + "Factor" +
                                    std::to_string(std::lround(row.param.lodFactor * 100));
                         });

TEST_F(Terrain, GoesOnPastTheWorldsEdgeUnderTheSea) {
    world.facts.lowest = -200;
    world.facts.seaLevel = -100;
    world.height = [](double x, double y) { return std::max(std::abs(x), std::abs(y)) < 2048 ? 0 : -200; };
    settings.camera.viewingDistance = 1000;
    EXPECT_EQ(count(show(above(1500, 0, 300)), Hue::Green), pixels);
    for (const double x : {2600.0, 4096.0, 8192.0, -1e5, 1e8}) {
        aim(above(x, 0, 300));
        const core::Image picture = settle();
        EXPECT_EQ(count(picture, Hue::Background) + count(picture, Hue::Green), 0) << x;
        EXPECT_GT(meanColor(picture).z(), meanColor(picture).x()) << x;
    }
}

TEST_F(Terrain, ChunksOfOneQuadStillPassThroughTheSourcesHeights) {
    world.facts = {.area = {{-16384, -16384}, {16384, 16384}}, .lowest = -4000, .highest = 4000};
    world.setLayers({plainLayer(green)});
    world.height = [](double x, double) { return x / 5; };
    settings.camera.viewingDistance = 8000;
    settings.terrain.vertexLodMod = -6;
    const core::Image picture = show(northFrom({0, 0, 50}));
    EXPECT_EQ(holesBelowSkyline(picture), 0);
    for (const double x : {-2000, 0, 2000}) {
        EXPECT_EQ(hueAt({x, 4000, x / 5}), Hue::Green);
        EXPECT_EQ(hueAt({x, 4000, x / 5 + 150}), Hue::Background);
    }
}

TEST_F(Terrain, LooksTheSameAThousandKilometresOutMillimetreByMillimetre) {
    settings.camera.viewingDistance = 500;
    settings.camera.nearClip = 0.01;
    const auto creep = [&](const osg::Vec2d& centre) {
        world = hills(centre);
        // So near that a millimetre moves it by half a pixel.
        const osg::Vec3d eye(centre + osg::Vec2d(77.7, 33.3), world.heightAt(centre + osg::Vec2d(77.7, 33.3)) + 1);
        const world::ModelId chip = world.addModel({box({red}, {}, {0.02F, 0.02F, 0.02F})});
        world.place({.model = chip, .position = eye + osg::Vec3d(0, 0.2, 0)});
        std::vector<core::Image> pictures{show(northFrom(eye))};
        for (int millimetres = 1; millimetres < 8; ++millimetres) {
            aim(northFrom(eye + osg::Vec3d(millimetres * 0.001, 0, 0)));
            pictures.push_back(settle());
        }
        return pictures;
    };
    const std::vector<core::Image> near = creep({0, 0});
    const std::vector<core::Image> far = creep({1 << 20, -(1 << 20)});
    EXPECT_GT(difference(near[0], near[4]), 0.3);
    for (std::size_t i = 0; i < near.size(); ++i) EXPECT_LT(difference(near[i], far[i]), 0.1) << i;
}

TEST_F(Terrain, ATeleportShowsCoarseGroundAtOnceHoweverSlowTheSource) {
    const auto closed = std::make_shared<std::atomic<bool>>();
    world.setLayers({plainLayer(green), plainLayer(red)});
    world.layerAt = [](double x, double) { return x > 0; };
    world.beforeRead = [closed](const core::Grid&) { closed->wait(true); };
    settings.camera.viewingDistance = 500;
    EXPECT_EQ(count(show(above(-1500, -1500, 30)), Hue::Green), pixels);

    *closed = true;
    aim(above(1500, 1500, 30));
    for (int i = 0; i < 3; ++i) EXPECT_EQ(count(frame(), Hue::Red), pixels);
    EXPECT_FALSE(scene->drawn(camera()).ready);
    EXPECT_GT(scene->paging().building, 0U);

    *closed = false;
    closed->notify_all();
    while (!scene->drawn(camera()).ready) ASSERT_EQ(count(frame(), Hue::Red), pixels);
}

TEST_F(Terrain, AChunkThatFailsCostsOneWarningAndLeavesNoHole) {
    Warnings warnings;
    options.log = warnings.log;
    world.beforeRead = [](const core::Grid& grid) {
        if (core::Rect{{-8, -8}, {136, 136}}.contains(grid.area())) throw std::runtime_error("a bad sector");
    };
    settings.camera.viewingDistance = 600;
    static_cast<void>(select(above(64, 64, 100)));
    waitForWorkers();
    EXPECT_EQ(count(frame(), Hue::Green), pixels);
    EXPECT_TRUE(scene->drawn(camera()).ready);
    ASSERT_EQ(warnings.lines.size(), 1U);
    EXPECT_NE(warnings.lines[0].find("a bad sector"), std::string::npos);
}

TEST_F(Terrain, TheDefaultPictureIsCloseToTheReference) {
    world = hills();
    world.facts.seaLevel = 15;
    settings = {.terrain = {.distantTerrain = true}, .camera = {.viewingDistance = 1000}};
    const core::Image quick = show(overHills);
    const std::size_t triangles = trianglesDrawn();
    options.reference = true;
    EXPECT_LT(difference(show(overHills), quick), 3.5);
    EXPECT_GT(trianglesDrawn(), 2 * triangles);
}

TEST_F(Composite, FarGroundMatchesNearGroundThoughItsTextureHasNoAlpha) {
    world.setLayers({{halves({40, 200, 40, 0}, {40, 180, 40, 0})}}, 2);
    settings.camera.viewingDistance = 1000;
    const osg::Vec3d near = meanColor(show(above(64, 64, 10)));
    aim(above(64, 64, 500));
    EXPECT_GT(near.y(), 150);
    EXPECT_LT((meanColor(settle()) - near).length(), 4);
}

TEST_F(Composite, RedBesideGreenShowsNoBlueAndTheirBorderStaysPut) {
    world.setLayers({plainLayer(blue), plainLayer(red), plainLayer(green)});
    settings.terrain.compositeMapResolution = 128;
    for (const double border : {0.0, 77.0}) {  // Between chunks of every size, and inside them.
        world.layerAt = [border](double x, double) { return x < border ? 1 : 2; };
        open();
        for (const double altitude : {40, 100, 300, 700, 1300}) {
            aim(above(border, 0, altitude));
            const core::Image picture = settle();
            EXPECT_LT(std::ranges::max(picture.pixels, {}, &core::Rgba::b).b, 8) << altitude;
            EXPECT_NEAR(count(picture, Hue::Red), count(picture, Hue::Green), 2 * height) << altitude;
            EXPECT_GT(count(picture, Hue::Red), pixels * 0.47) << altitude;
        }
    }
}

TEST_F(Composite, ABumpIsBrightTowardsTheSunInRealLayersAndInMaps) {
    world.setLayers({{{1, 1, grey}, pyramidNormals()}}, 64);
    settings.camera.viewingDistance = 300;
    settings.terrain.compositeMapResolution = 128;
    for (const int level : {10, -3}) {
        SCOPED_TRACE(level);
        settings.terrain.compositeMapLevel = level;
        show(above(32, 32, 70));
        expectLitAsPyramid({32, 32, 0}, 20);
    }
}

}  // namespace
}  // namespace farshore::test
