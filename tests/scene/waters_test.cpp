#include <atomic>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "components/core/files.hpp"
#include "components/water/shore.hpp"
#include "tests/scene/waterside.hpp"

namespace farshore::test {
namespace {

std::vector<osg::Vec2d> squareRound(const osg::Vec2d& centre, double half) {
    return {centre + osg::Vec2d(-half, -half), centre + osg::Vec2d(half, -half), centre + osg::Vec2d(half, half),
            centre + osg::Vec2d(-half, half)};
}

struct Waters : Waterside {
    /// The middle of the picture that is drawn, in the world.
    osg::Vec3d pointInMiddle() { return pointsDrawn()[height / 2 * width + width / 2]; }

    /// Expects the scene that is open to look as a new one of `world` does.
    void expectAsIfNew() {
        const core::Image changed = settle();
        open();
        EXPECT_LT(difference(settle(), changed), 0.01);
    }

    const std::string shortSwell = "color = #808080\nwave length = 12\nwave height = 2\nopen reach = 40\n";
};

TEST_F(Waters, EachLakeHasItsOwnLevelAndIsCutToItsOutline) {
    world.facts.seaLevel.reset();
    world.facts.lakes = {{"ring", -10, {squareRound({-40, 0}, 30), squareRound({-40, 0}, 12)}},
                         {"pond", -4, {squareRound({40, 0}, 15)}}};
    // From far off a lake is one quad, and from near it is the swell's grids.
    for (const char* swell : {"", "wave height = 3"}) {
        SCOPED_TRACE(swell);
        showWater(above(0, 0, 120), plainWater + swell);
        for (const double x : {-68, -54, -26, -12}) EXPECT_EQ(hueAt({x, 0, -10}), Hue::Blue) << x;
        for (const double x : {-76, -46, -40, -34, -4}) EXPECT_EQ(hueAt({x, 0, -10}), Hue::Green) << x;
        EXPECT_EQ(hueAt({40, 13, -4}), Hue::Blue);
        EXPECT_EQ(hueAt({40, 21, -4}), Hue::Green);
    }
    showWater(above(-20, 0, 10), plainWater);
    EXPECT_NEAR(pointInMiddle().z(), -10, 0.01);
    aim(above(40, 0, 10));
    EXPECT_NEAR(pointInMiddle().z(), -4, 0.01);
}

TEST_F(Waters, ARiverRunsDownhillWithNoSwellAndCarriesItsRipples) {
    world.facts.seaLevel.reset();
    world.facts.rivers = {{"river", {{-100, 0, 1}, {0, 0, 0}, {100, 0, -1}}, 30, 3}};
    showWater(above(0, 0, 80), plainWater + "wave height = 3\nwave length = 12");
    EXPECT_EQ(hueAt({30, 14, 0}), Hue::Blue);
    EXPECT_EQ(hueAt({30, 22, 0}), Hue::Green);
    aim(above(0, 0, 10.4));
    double worst = 0;
    for (const osg::Vec3d& point : pointsDrawn()) worst = std::max(worst, std::abs(point.z() + point.x() / 100));
    EXPECT_LT(worst, 0.01);

    // A pixel is 0.1 m, so in 0.2 s the ripples go 6 to the east.
    const core::Image before = showWater(above(0, 0, 10.4), plainWater + "color = #808080\nwave shading = 6");
    seconds = 0.2;
    const core::Image after = frame();
    const auto changeAfterShift = [&](int right) {
        return difference(cropped(before, 10, 0, 140, height), cropped(after, 10 + right, 0, 140, height));
    };
    EXPECT_LT(changeAfterShift(6), 0.7 * changeAfterShift(0));
    EXPECT_LT(changeAfterShift(6), 0.7 * changeAfterShift(-6));
}

TEST_F(Waters, ASlopingRiverIsAsDeepAtTheEyesOwnLevelAsBelowAndAboveIt) {
    world.facts.seaLevel.reset();
    world.facts.highest = 20;
    world.facts.rivers = {{"river", {{0, 80, 16}, {0, -80, -16}}, 20, 1}};
    world.height = [](double, double y) { return std::clamp(y / 5 - 1, -20.0, 20.0); };
    world.setLayers({plainLayer({170, 170, 170})});
    showWater(northFrom({0, -25, 0}), plainWater + "color = #000000\nabsorption distance = 1\nrefraction = false");
    const double dry = luminance(colorAt({20, 10, 1}));
    for (const double y : {-10, 0, 10}) EXPECT_NEAR(luminance(colorAt({0, y, y / 5})) / dry, 1.0 / 3, 0.03) << y;
}

TEST_F(Waters, AFarRiverKeepsItsDepthAndItsWidthAndStaysUnderItsBridge) {
    world.facts.seaLevel.reset();
    world.facts.rivers = {{"river", {{0, 300, 0}, {0, -300, 0}, {0, -400, -9}}, 10, 1}};
    world.height = [](double x, double) { return std::min(x * x / 25 - 1, 0.5); };
    world.setLayers({plainLayer({170, 170, 170})});
    settings.camera.viewingDistance = 2000;
    addBlock(red, {0, 12, 3}, {9, 3, 0.2F});
    camera().setProjectionMatrixAsPerspective(4, 4.0 / 3, 1, 1e4);
    showWater(above(0, 0, 600), plainWater + "color = #000000\nabsorption distance = 1\nrefraction = false");
    const double dry = luminance(colorAt({15, 0, 0}));
    EXPECT_NEAR(luminance(colorAt({0, 0, 0})) / dry, 1.0 / 3, 0.04);
    EXPECT_GT(luminance(colorAt({6, 0, 0})) / dry, 0.9);
    EXPECT_EQ(hueAt({0, 12, 3}), Hue::Red);
}

TEST_F(Waters, AFiniteSeaEndsAtTheMapsEdgeForTheEyeAndForGameCode) {
    world.facts.area = core::Rect().grown(128);
    EXPECT_EQ(count(showWater(above(128, 0, 20), plainWater), Hue::Blue), pixels);
    EXPECT_EQ(scene->waterSurface().heightAt(129, 0, 0), 0);

    showWater(above(128, 0, 20), plainWater + "infinite = false");
    EXPECT_EQ(hueAt({127.5, 0, 0}), Hue::Blue);
    EXPECT_EQ(hueAt({128.5, 0, 0}), Hue::Green);
    EXPECT_EQ(scene->waterSurface().heightAt(127, 0, 0), 0);
    EXPECT_EQ(scene->waterSurface().heightAt(129, 0, 0), std::nullopt);
    EXPECT_EQ(count(showWater({{140, 0, -5}, {141, 0, -20}}, plainWater + "infinite = false"), Hue::Green), pixels);
}

TEST_F(Waters, TheShoreIsMeasuredAgainWhenTheSeaRises) {
    makeBeach(0.1);
    world.facts.seaLevel = -5;
    const double calm =
        contrast(cropped(showWater(above(70, 0, 15), shortSwell + "foam strength = 0"), 80, 0, 80, height));
    scene->setSeaLevel(0);
    EXPECT_GT(contrast(cropped(settle(), 80, 0, 80, height)), 1.2 * calm);
    world.facts.seaLevel = 0;
    expectAsIfNew();
}

TEST_F(Waters, TheShoreIsMeasuredAgainWhenALakeRises) {
    makeBeach(0.1);
    world.facts.seaLevel.reset();
    world.facts.lakes = {{"lake", -5, {squareRound({100, 0}, 120)}}};
    const core::Image low = showWater(above(50, 0, 15), shortSwell);
    scene->setLakeLevel(0, 0);
    EXPECT_GT(difference(settle(), low), 10);
    world.facts.lakes[0].level = 0;
    expectAsIfNew();
}

TEST_F(Waters, TheShoreIsMeasuredAgainWhenGroundOutOfSightChanges) {
    const auto hasIsland = std::make_shared<std::atomic<bool>>();
    world.facts.highest = 2;
    world.height = [hasIsland](double x, double y) { return *hasIsland && std::hypot(x - 140, y) < 10 ? 2 : -20; };
    const double open = contrast(showWater(above(115, 0, 10), shortSwell));
    *hasIsland = true;
    scene->invalidate({{130, -10}, {150, 10}});
    EXPECT_LT(contrast(settle()), 0.8 * open);
    expectAsIfNew();
}

TEST_F(Waters, ContactFoamFollowsAnObjectThatIsMovedDisabledOrRemoved) {
    world.facts.hasContactFoam = true;
    addBlock(red, {-3, 0, 0}, {0.5, 0.5, 0.3});
    world.objects.back().contactFoam = true;
    world::Object buoy = world.objects.back();
    const auto foamsAt = [&](double x) { return colorAt({x, 0.65, 0}).g > 60 && colorAt({x, -0.65, 0}).g > 60; };
    showWater(above(0, 0, 8), plainWater + "foam strength = 1\nfoam depth = 0\ncontact foam width = 1.5");
    EXPECT_TRUE(foamsAt(-3));

    buoy.position.x() = 3;
    scene->place(buoy);
    settle();
    EXPECT_FALSE(foamsAt(-3));
    EXPECT_TRUE(foamsAt(3));
    scene->setEnabled(buoy.id, false);
    EXPECT_EQ(count(settle(), Hue::Blue), pixels);
    scene->setEnabled(buoy.id, true);
    settle();
    EXPECT_TRUE(foamsAt(3));

    buoy.contactFoam = false;
    scene->place(buoy);
    settle();
    EXPECT_FALSE(foamsAt(3));
    scene->remove(buoy.id);
    EXPECT_EQ(count(settle(), Hue::Blue), pixels);
}

TEST_F(Waters, ContactFoamKeepsUpWithAnObjectThatIsPlacedInEveryFrame) {
    world.facts.hasContactFoam = true;
    addBlock(red, {-3, 0, 0}, {0.5, 0.5, 0.3});
    world.objects.back().contactFoam = true;
    world::Object buoy = world.objects.back();
    showWater(above(0, 0, 8), plainWater + "foam strength = 1\nfoam depth = 0\ncontact foam width = 1.5");

    buoy.position.x() = 3;
    for (int i = 0; i < 3; ++i) {
        scene->place(buoy);
        frame();
        waitForWorkers();
    }
    EXPECT_GT(colorAt({3, 0.65, 0}).g, 60);
    EXPECT_LT(colorAt({-3, 0.65, 0}).g, 60);
}

TEST(WaterShaders, HoldTheSameNumbersAsTheCodeThatFeedsThem) {
    using testing::HasSubstr;
    EXPECT_THAT(core::embeddedFile("shaders/water/surface.frag").value(),
                HasSubstr(fmt::format("mix({}, 1.0, channel.z)", world::Waters::riverOverlap)));
    EXPECT_THAT(core::embeddedFile("shaders/water/shore.glsl").value(),
                HasSubstr(fmt::format("greatest = vec3({:.1f}, {}, {})", water::Sounding::deepest,
                                      water::Sounding::furthest, water::Sounding::furthestWaterline)));
}

}  // namespace
}  // namespace farshore::test
