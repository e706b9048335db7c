#include "tests/scene/stage.hpp"

namespace farshore::test {
namespace {

using FinalPass = Stage;

TEST_F(FinalPass, BloomSpreadsBrightLightAndLeavesDimLight) {
    world.setLayers({plainLayer({20, 20, 20})});
    settings.camera.viewingDistance = 300;
    const auto glowBeside = [&](core::Rgba color) {
        world.objects.clear();
        world.place({.model = world.addModel({card({color}, {0, 0, 1}, {15, 0, 0}, {0, 15, 0})})});
        settings.look.bloom = 0;
        show(above(0, 0, 100));
        const double without = brightness(colorAt({20, 0, 0}));
        settings.look.bloom = 0.2;
        show(above(0, 0, 100));
        return brightness(colorAt({20, 0, 0})) - without;
    };
    EXPECT_GT(glowBeside(white), 15);
    EXPECT_NEAR(glowBeside(grey), 0, 1);
}

TEST_F(FinalPass, SmoothEdgesBringsACutOutsOutlineNearerToTheTrueOne) {
    world.setLayers({plainLayer({0, 0, 0})});
    const world::Material leaf{.texture = std::make_shared<core::Image>(halves(grey, {128, 128, 128, 0})),
                               .alpha = world::Alpha::CutOut,
                               .unlit = true};
    world.addModel({card(leaf, {0, 0, 1}, {-20, 100, 0}, {-200, -40, 0})});
    world.place({});
    settings.camera.viewingDistance = 300;
    settings.look.lighting = settings::Lighting::Clamped;
    // The edge rises one pixel in five, so the area under it does too, column by column.
    const auto unevenness = [&] {
        const core::Image picture = show(above(0, 0, 100));
        const auto area = [&](int column) {
            return meanColor(cropped(picture, column, 0, 1, height)).y() * height / 128;
        };
        double sum = 0;
        for (int column = 30; column < 130; ++column) sum += std::abs(area(column + 1) - area(column) - 0.2);
        return sum / 100;
    };
    EXPECT_NEAR(unevenness(), 0.32, 0.02);
    settings.look.smoothEdges = true;
    EXPECT_LT(unevenness(), 0.15);
}

TEST_F(FinalPass, EveryTierShowsTheSameWorldAndLeavesTheHostsBackground) {
    world = hills();
    const core::Image low = show(overHills);
    std::size_t drawCalls = scene->drawn(camera()).drawCalls;
    for (const char* tier : {"medium", "high", "ultra"}) {
        SCOPED_TRACE(tier);
        settings = settingsOf(std::string("[Look]\ncloud cover = 0\nquality = ") + tier);
        const core::Image picture = show(overHills);
        EXPECT_GT(difference(picture, low), 0.1);
        EXPECT_LT(difference(picture, low), 15);
        EXPECT_NEAR(count(picture, Hue::Background), count(low, Hue::Background), width);
        EXPECT_GT(scene->drawn(camera()).drawCalls, drawCalls) << "each has one more shadow map";
        drawCalls = scene->drawn(camera()).drawCalls;
    }
}

}  // namespace
}  // namespace farshore::test
