#include <fmt/core.h>

#include "tests/scene/waterside.hpp"

namespace farshore::test {
namespace {

const std::string mirror = plainWater + "reflection detail = 2\ncolor = #000000\nplanar strength = 1\n";

struct Mirror : Waterside {
    /// Where the eye sees a point's image, in a mirror at level 0.
    Hue hueOfImage(const osg::Vec3d& point) { return hueAt({point.x(), point.y(), -point.z()}); }
};

TEST_F(Mirror, APolesImageMeetsItsFootAndNothingUnderWaterIsInIt) {
    makeBeach(0.2);
    world.setLayers({plainLayer(blue)});
    addBlock(red, {4, 0, 1.5}, {0.2, 0.2, 1.5});
    addBlock(green, {4, 0, -1}, {0.2, 0.2, 1});
    addBlock(green, {6, 1, -0.6}, {0.5, 0.5, 0.5});
    for (const char* ripples : {"wave strength = 0", "wave strength = 0.2"}) {
        SCOPED_TRACE(ripples);
        const core::Image picture = showWater({{16, 0, 0.8}, {4, 0, 0}}, mirror + ripples);
        EXPECT_EQ(count(picture, Hue::Green), 0);
        for (int step = -8; step <= 8; ++step) EXPECT_EQ(hueAt({4.2, 0, 0.05 * step}), Hue::Red) << step;
    }
    showWater({{16, 0, 0.8}, {4, 0, 0}}, mirror + "wave strength = 0");
    EXPECT_EQ(hueOfImage({4.2, 0, 2.8}), Hue::Red);
    EXPECT_NE(hueOfImage({4.2, 0, 3.3}), Hue::Red);
}

TEST_F(Mirror, ShowsEachThingOnItsOwnSideAndByTheDetailAskedFor) {
    world.facts.highest = 20;
    world.facts.hasGroundcover = true;
    world.height = [](double, double y) { return std::clamp(y - 40, -20.0, 20.0); };
    addBlock(red, {-6, 20, 5}, {2, 1, 2});
    world.groundcover = {
        {.model = world.addModel({box({.color = blue, .unlit = true}, {}, {2, 1, 2})}), .position = {6, 20, 5}}};
    settings.groundcover.enabled = true;
    for (int detail = 0; detail <= 5; ++detail) {
        SCOPED_TRACE(detail);
        showWater(northFrom({0, 0, 3}), mirror + fmt::format("wave strength = 0\nreflection detail = {}", detail));
        EXPECT_EQ(hueOfImage({0, 50, 10}) == Hue::Green, detail >= 1);
        EXPECT_EQ(hueOfImage({-6, 19, 5}) == Hue::Red, detail >= 2);
        EXPECT_EQ(hueOfImage({6, 19, 5}) == Hue::Blue, detail == 5);
    }
}

TEST_F(Mirror, WaterAtAnotherLevelThanTheLargestMirrorsOnlyTheSky) {
    world.facts.lakes = {{"pool", 0, {{{5, 8}, {9, 8}, {9, 12}, {5, 12}}}}};
    addBlock(red, {0, 20, 10}, {30, 1, 10});
    open();
    for (const double level : {0.1, 1.3}) {
        scene->setLakeLevel(0, level);
        showWater(northFrom({0, -10, 8}), mirror + "wave strength = 0");
        EXPECT_EQ(hueAt({-7, 10, 0}), Hue::Red);
        EXPECT_EQ(hueAt({7, 10, level}) == Hue::Red, level < 1.2192);
    }
}

TEST_F(Mirror, ALampGlintsWhereItsImageIs) {
    open();
    scene->setHour(0);
    scene->setLamp(1, {.position = {0, 10, 3}, .color = red, .radius = 30});
    for (const int intensity : {0, 1}) {
        showWater(northFrom({0, -5, 3}),
                  mirror + fmt::format("wave strength = 0\ndirect specular intensity = {}", intensity));
        EXPECT_EQ(hueOfImage({0, 10, 3}) == Hue::Red, intensity == 1);
        EXPECT_NE(hueOfImage({5, 10, 3}), Hue::Red);
    }
}

TEST_F(Mirror, NeverGivesBackMoreThanFourFifths) {
    addBlock(grey, {0, 20, 10}, {3, 1, 10});
    writeImage("sky.png", {4, 4, grey});
    const std::string sky = fmt::format("sky reflection = 100\nsky north = {}\n", (folder.path() / "sky.png").string());
    showWater(northFrom({0, 0, 3}), mirror + sky + "planar strength = 100\nwave strength = 0");
    EXPECT_NEAR(luminance(colorAt({0, 19, -4})) / luminance(grey), 0.8, 0.02);
    EXPECT_NEAR(luminance(colorAt({9, 19, -4})) / luminance(grey), 0.8, 0.02);
}

TEST_F(Mirror, FollowsFresnelFromStraightDownToALowAngle) {
    writeImage("sky.png", {4, 4, white});
    const std::string sky = fmt::format("sky reflection = 3\nsky north = {}\n", (folder.path() / "sky.png").string());
    for (const auto& [degrees, reflectance] : {std::pair{0.0, 0.02}, {60.0, 0.06}, {80.0, 0.35}}) {
        const double along = 5 * std::tan(osg::DegreesToRadians(degrees));
        showWater({{0, -along, 5}, {0, 0, 0}}, mirror + sky + "wave strength = 0");
        EXPECT_NEAR(luminance(colorAt({0, 0, 0})), reflectance, 0.2 * reflectance) << degrees;
    }
}

TEST_F(Mirror, RipplesShadeWithAndWithoutItAndRefraction) {
    for (const int detail : {0, 2}) {
        for (const bool refracts : {false, true}) {
            const std::string lines = fmt::format("reflection detail = {}\nrefraction = {}\n", detail, refracts) +
                                      "color = #808080\nspecks = 0\ndirect specular intensity = 0\nwave height = 0\n";
            SCOPED_TRACE(lines);
            EXPECT_LT(contrast(showWater(above(0, 0, 20), lines + "wave strength = 0")), 1);
            EXPECT_GT(contrast(showWater(above(0, 0, 20), lines)), 4);
        }
    }
}

TEST_F(Mirror, NeitherItNorWaterIsDrawnWithNoWaterInView) {
    makeBeach(0.1);
    const auto drawCalls = [&](const Pose& pose, const std::string& lines) {
        showWater(pose, lines);
        return scene->drawn(camera()).drawCalls;
    };
    const Pose inland{{-60, 0, 12}, {-90, 0, 2}};
    const Pose seaward{{-20, 0, 12}, {10, 0, 2}};
    const std::size_t withMirror = drawCalls(seaward, "");
    const std::size_t withoutMirror = drawCalls(seaward, "reflection detail = 0");
    const std::size_t withSeaBehind = drawCalls(inland, "");
    scene->setSeaLevel(std::nullopt);
    EXPECT_EQ(withSeaBehind, drawCalls(inland, ""));
    EXPECT_GT(withoutMirror, drawCalls(seaward, ""));
    EXPECT_GT(withMirror, withoutMirror);
}

}  // namespace
}  // namespace farshore::test
