#include <thread>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <osgViewer/Viewer>

#include "components/settings/layers.hpp"
#include "components/settings/waterini.hpp"
#include "tests/scene/waterside.hpp"

namespace farshore::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct WaterColor : Waterside {
    core::Rgba colorWith(const std::string& lines) { return showWater(overhead, lines).at(width / 2, height / 2); }

    const Pose overhead = above(0, 0, 20);
    const Pose towardsWall{{0, 0, 6}, {0, 10, 0}};
};

TEST_F(WaterColor, AThirdOfTheBedsLightGetsThroughEachAbsorptionDistance) {
    world.setLayers({plainLayer({170, 170, 170})});
    open();
    for (const double distance : {0.5, 4.0}) {
        const std::string lines = plainWater + fmt::format("color = #000000\nabsorption distance = {}", distance);
        scene->setSeaLevel(std::nullopt);
        const double dry = luminance(colorWith(lines));
        for (const double distances : {0.25, 1.0, 2.0, 3.0}) {
            scene->setSeaLevel(-20 + distances * distance);
            const double expected = std::pow(3, -distances);
            EXPECT_NEAR(luminance(colorWith(lines)) / dry, expected, 0.06 * expected) << distances << " x " << distance;
        }
    }
}

TEST_F(WaterColor, WhiteTintTakesTheLightAndTheHourBlackNeitherAndAnyOtherReplacesThem) {
    world.setLayers({plainLayer(grey)});
    open();
    const std::string hours = "color = #808080\nafternoon tint = #ff0000\nnight tint = #ff0000\n";
    for (const double hour : {13.0, 0.0}) {
        SCOPED_TRACE(hour);
        scene->setHour(hour);
        scene->setSeaLevel(std::nullopt);
        const core::Rgba ground = colorWith("");
        scene->setSeaLevel(0);
        EXPECT_TRUE(isAbout(colorWith(plainWater + hours + "tint = #ffffff"), {ground.r, 0, 0}));
        EXPECT_TRUE(isAbout(colorWith(plainWater + hours + "tint = #000000"), grey));
        EXPECT_TRUE(isAbout(colorWith(plainWater + hours + "tint = #00ff80"), {0, 128, 64}));
    }
}

TEST_F(WaterColor, EachLevelOfDetailAddsToTheOneBefore) {
    addBlock(red, {0, 20, 10}, {4, 1, 10});
    for (const int level : {1, 2, 3}) {
        SCOPED_TRACE(level);
        const std::string lines = fmt::format("level of detail = {}\nabsorption distance = 30\n", level);
        const core::Image plain = showWater(towardsWall, lines);
        const auto responds = [&](const std::string& line) {
            return difference(plain, showWater(towardsWall, lines + line)) > 0;
        };
        EXPECT_TRUE(responds("wave length = 12"));
        EXPECT_EQ(responds("wave scale = 20"), level >= 2);
        EXPECT_EQ(responds("sky reflection = 0"), level >= 2);
        for (const char* line : {"reflection detail = 0", "refraction = false", "specks = 0", "wave shading = 0"})
            EXPECT_EQ(responds(line), level == 3) << line;
    }
}

TEST_F(WaterColor, LavaIsTheFirstLevelAndAdditiveWaterAddsItsLightToTheBeds) {
    world.setLayers({plainLayer({0, 120, 0})});
    const core::Image first = showWater(towardsWall, "level of detail = 1");
    EXPECT_EQ(difference(showWater(towardsWall, "is water = false"), first), 0);

    const std::string additive =
        plainWater + "additive blending = true\nabsorption distance = 1000\nsky reflection = 100\ncolor = #c80000";
    const core::Rgba sum = colorWith(additive);
    scene->setSeaLevel(std::nullopt);
    EXPECT_TRUE(isAbout(sum, {200, colorWith(additive).g, 0}));
}

TEST_F(WaterColor, ATintWithNoTextureIsTheWatersColourAndAdditiveWaterHidesADeepBed) {
    showWater(above(0, 0, 20), "tint = #fa461e");
    EXPECT_EQ(hueAt({0, 0, 0}), Hue::Red);
    showWater(above(0, 0, 20), "tint = #fa461e\nadditive blending = true");
    EXPECT_EQ(hueAt({0, 0, 0}), Hue::Red);
}

TEST_F(WaterColor, MultisamplingBlendsAnObjectsEdgeWithTheWaterAndChangesLittleElse) {
    makeBeach(0.1);
    addBlock(red, {12, 0, 0}, {1, 1, 3});
    const Pose pose{{20, -9, 7}, {10, 0, 0}};
    const auto blends = [](const core::Image& picture) {
        return std::ranges::count_if(cropped(picture, 0, 0, width, 100).pixels,
                                     [](core::Rgba pixel) { return std::min(pixel.r, pixel.b) > 50; });
    };
    const core::Image single = cropped(showWater(pose, ""), 0, 0, width, 50);
    EXPECT_EQ(blends(showWater(pose, plainWater)), 0);
    settings.video.antialiasing = 4;
    open();
    EXPECT_LT(difference(cropped(showWater(pose, ""), 0, 0, width, 50), single), 2);
    const core::Image plain = showWater(pose, plainWater);
    EXPECT_GT(blends(plain), 20);
    EXPECT_EQ(holesBelowSkyline(plain), 0);
    EXPECT_TRUE(isAbout(colorAt({16, -3, 0}), blue));
}

TEST_F(WaterColor, TheExactLookLightsItAsGroundAndMirrorsInIt) {
    settings = settingsOf("[Look]\nlook = exact\n[Camera]\nviewing distance = 300");
    addBlock(red, {0, 40, 10}, {8, 1, 10});
    // White level ground has (0.993, 0.965, 0.965) at noon.
    EXPECT_TRUE(isAbout(colorWith(plainWater + "tint = #ffffff\ncolor = #c8c8c8"), {199, 193, 193}));
    EXPECT_GT(contrast(showWater(overhead, "color = #808080")), 4);
    showWater({{0, 0, 6}, {0, 20, 0}}, "wave strength = 0");
    EXPECT_GT(colorAt({0, 39, -8}).r, colorAt({20, 39, -8}).r + 25);
}

TEST_F(WaterColor, TheGamesMaterialPatchesOrReplacesTheDefault) {
    options.waterMaterial = [](const std::string& glsl) {
        return "#define waterColor original\n" + glsl +
               "#undef waterColor\nvec3 waterColor(Water water) { return original(water).bgr; }";
    };
    EXPECT_TRUE(isAbout(colorWith(plainWater), red));

    options.waterMaterial = [](const std::string&) { return "vec3 waterColor(Water water) { return vec3(1, 1, 0); }"; };
    open();
    EXPECT_EQ(hueOf(colorWith("")), Hue::Yellow);
}

TEST_F(WaterColor, ABrokenMaterialIsOneWarningAndTheDefaultIsDrawn) {
    Warnings warnings;
    options.log = warnings.log;
    options.waterMaterial = [](const std::string&) { return "vec3 waterColor(Water water) { return purple; }"; };
    EXPECT_TRUE(isAbout(colorWith(plainWater), blue));
    options.waterMaterial = [](const std::string&) -> std::string { throw std::runtime_error("no luck"); };
    open();
    EXPECT_TRUE(isAbout(colorWith(plainWater), blue));
    frame();
    EXPECT_THAT(warnings.lines, ElementsAre(AllOf(HasSubstr("water material:1:"), HasSubstr("purple")),
                                            AllOf(HasSubstr("water material"), HasSubstr("no luck"))));
}

TEST_F(WaterColor, SavingAWaterIniChangesThePicture) {
    const auto ini = [](const char* color) {
        return fmt::format("WaterTransparency\nShaderWaterDeepColor = {}\nEnd\n", color);
    };
    const std::filesystem::path path = folder.write("Water.ini", ini("R:200 G:0 B:0"));
    const settings::IniFile plain = settings::parseIni("[Water]\n" + plainWater, "test");
    settings.water = settings::resolve({.user = {plain, settings::readWaterIni(path)}}).settings.water;
    EXPECT_EQ(count(show(overhead), Hue::Red), pixels);

    std::filesystem::rename(folder.write("saving", ini("R:0 G:0 B:200")), path);
    // The test's time limit ends the wait if it never comes.
    while (count(frame(), Hue::Red) > 0) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    EXPECT_EQ(count(frame(), Hue::Blue), pixels);
    scene->setWaterOptions({});  // The folder goes before the scene, which would warn of that.
}

TEST_F(WaterColor, ValuesCanChangeEveryFrameBesideADrawThread) {
    makeBeach(0.1);
    writeImage("red.png", {4, 4, red});
    const core::Image plain = showWater(overhead, "");
    closeWindow();

    viewer().setThreadingModel(osgViewer::Viewer::DrawThreadPerContext);
    open();
    aim(overhead);
    for (int step = 12; step >= 0; --step) {
        tune(fmt::format("level of detail = {}\nwave height = {}\nopen reach = {}\nrtt size = {}\ntexture = {}",
                         1 + step % 3, 0.1 * step, 20 + step, 16 + step,
                         step % 2 == 0 ? "none" : (folder.path() / "red.png").string()));
        scene->setSeaLevel(0.1 * step);
        startFrame();
    }
    EXPECT_TRUE(viewer().areThreadsRunning());
    EXPECT_LT(difference(showWater(overhead, ""), plain), 0.01);
}

}  // namespace
}  // namespace farshore::test
