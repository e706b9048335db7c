#include "components/look/slots.hpp"

#include <thread>

#include <gmock/gmock.h>

#include "tests/scene/stage.hpp"
#include "tests/support/files.hpp"

namespace farshore::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string painting(const std::string& function, const std::string& color) {
    return "vec3 " + function + " {\n    return vec3(" + color + ");\n}\n";
}

const std::string ground = "terrainColor(Surface surface)";

struct Slots : Stage {
    Slots() {
        world.height = [](double x, double) { return x > 20 ? -5 : 0; };
        world.facts.lowest = -5;
        world.facts.seaLevel = -1;
        world.addModel({box({grey}, {-30, 0, 5}, {5, 5, 5})});
        world.place({});
        settings.camera.viewingDistance = 300;
        options.log = warnings.log;
    }

    /// The test's time limit ends the wait if it never comes.
    void drawUntilGroundIs(Hue hue) {
        for (frame(); hueAt({0, 0, 0}) != hue; frame()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }

    const Pose pose = above(0, 0, 100);
    TempFolder folder;
    Warnings warnings;
};

TEST_F(Slots, TheCopiesOfTheDefaultsDrawTheSamePicture) {
    settings.look.groundVariation = 1;
    const core::Image plain = show(pose);
    settings.look.terrainShader.path = folder.write("t.glsl", look::slotTemplate("terrain").value());
    settings.look.objectShader.path = folder.write("o.glsl", look::slotTemplate("objects").value());
    settings.look.waterShader.path = folder.write("w.glsl", look::slotTemplate("water").value());
    EXPECT_LT(difference(show(pose), plain), 0.01);
    EXPECT_THAT(warnings.lines, IsEmpty());
}

TEST_F(Slots, OneMayLoopLongAndHaveGlobalsOfItsOwn) {
    settings.shadows.enableShadows = false;
    settings.shaders.maxLights = 16;
    settings.look.terrainShader.path = folder.write("plain.glsl", painting(ground, "1, 0, 0"));
    const core::Image plain = show(pose);
    settings.look.terrainShader.path = folder.write("long.glsl", R"(
        const float parts = 1200.0;
        vec3 terrainColor(Surface surface) {
            float sum = 0.0;
            for (float i = min(seconds(), 0.0); i < parts; ++i) sum += abs(sin(i + surface.position.x));
            return vec3(min(sum, 1.0), 0, 0);
        })");
    EXPECT_LT(difference(show(pose), plain), 0.01);
    EXPECT_THAT(warnings.lines, IsEmpty());
}

TEST_F(Slots, EachColoursItsOwnThingsAndCanCallAllOfTheApi) {
    settings.look.terrainShader.path =
        folder.write("t.glsl", "\xef\xbb\xbf// \xc3\xa9\r\n" + painting(ground, "1, 0, 0"));
    settings.look.objectShader.path = folder.write(
        "o.glsl", painting("objectColor(Surface s)",
                           "vec3(0, 0, 1) + 1e-6 * (shade(s) + toLinear(s.color) + sunDirection() + sunLight() + "
                           "airColor(s.normal) + clearness(s.position) + throughWater(s.color, 1.0, s.color) + "
                           "worldMetres(s.position) + mottle(s.position, 8.0) + groundVariation() + seconds())"));
    settings.look.waterShader.path = folder.write("w.glsl", painting("waterColor(Water water)", "1, 1, 0"));
    show(pose);
    EXPECT_THAT(warnings.lines, IsEmpty());
    EXPECT_EQ(hueAt({0, 0, 0}), Hue::Red);
    EXPECT_EQ(hueAt({-30, 0, 10}), Hue::Blue);
    EXPECT_EQ(hueAt({40, 0, -1}), Hue::Yellow);
}

TEST_F(Slots, ASaveShowsAndAFaultyOneIsRefusedWithItsLine) {
    const std::filesystem::path path = folder.write("my ground.glsl", painting(ground, "1, 0, 0"));
    settings.look.terrainShader.path = path;
    show(pose);
    std::filesystem::rename(folder.write("saving", painting(ground, "0, 0, 1")), path);
    drawUntilGroundIs(Hue::Blue);

    folder.write(path, "\n\n" + painting(ground, "purple"));
    drawUntilGroundIs(Hue::Green);
    EXPECT_THAT(warnings.lines, ElementsAre(AllOf(HasSubstr("my ground.glsl:4: "), HasSubstr("purple"))));
    for (const bool deletes : {false, true}) {
        folder.write(path, painting(ground, "1, 0, 0"));
        drawUntilGroundIs(Hue::Red);
        if (deletes) {
            std::filesystem::remove(path);
        } else {
            folder.write(path, "\n\n" + painting(ground, "purple"));
        }
        drawUntilGroundIs(Hue::Green);
    }
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("purple"), HasSubstr("purple"), HasSubstr("no longer")));
}

TEST_F(Slots, AFileWithoutTheSlotsFunctionCostsOnlyThatSlot) {
    settings.look.terrainShader.path = folder.write("empty.glsl", "");
    settings.look.objectShader.path = folder.write("o.glsl", painting("objectColor(Surface s)", "0, 0, 1"));
    show(pose);
    EXPECT_THAT(warnings.lines, ElementsAre(AllOf(HasSubstr("empty.glsl"), HasSubstr("terrainColor"))));
    EXPECT_EQ(hueAt({0, 0, 0}), Hue::Green);
    EXPECT_EQ(hueAt({-30, 0, 10}), Hue::Blue);
}

TEST_F(Slots, AChangeOfColourCompilesNothingAgain) {
    settings.look.terrainShader.path = folder.write("t.glsl", painting(ground, "purple"));
    const auto calls = std::make_shared<int>();
    options.waterMaterial = [calls](const std::string& glsl) {
        ++*calls;
        return glsl;
    };
    show(pose);
    settings.look.exposure /= 2;
    scene->setSettings(settings);
    frame();
    EXPECT_EQ(*calls, 1);
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("purple")));
}

TEST(CompilerMessages, EachDriversPlaceBecomesTheFileAndLine) {
    for (const char* place : {"0:12(5): ", "0(12) : ", "ERROR: 0:12: "}) {
        EXPECT_EQ(look::placedInFile(std::string(place) + "bad\nworse\n", "a.glsl"), "a.glsl:12: bad\na.glsl: worse");
    }
}

}  // namespace
}  // namespace farshore::test
