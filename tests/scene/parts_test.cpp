#include "tests/scene/stage.hpp"

namespace farshore::test {
namespace {

/// Green ground with a red box on it, and a yellow sea to the east.
struct Coast : Stage {
    Coast() {
        world.height = [](double x, double) { return x > 20 ? -9 : 0; };
        world.facts.lowest = -9;
        world.facts.seaLevel = -1;
        world.addModel({box({red}, {0, 0, 5}, {5, 5, 5})});
        world.place({.id = 1, .position = {-20, 0, 0}});
        settings.camera.viewingDistance = 300;
        settings.look.sky = true;
        settings.water = {.levelOfDetail = 1, .color = core::Rgba{200, 200, 0}};
    }

    const Pose pose{{0, -70, 40}, {0, 0, 25}};
};

TEST_F(Coast, EachPartDrawsWithoutTheOthers) {
    const auto alone = [&](bool Parts::* part) {
        options.parts = {false, false, false, false};
        options.parts.*part = true;
        const core::Image picture = show(pose);
        return std::array{count(picture, Hue::Green) > 0, count(picture, Hue::Red) > 0, count(picture, Hue::Yellow) > 0,
                          count(picture, Hue::Background) == 0};
    };
    EXPECT_EQ(alone(&Parts::terrain), (std::array{true, false, false, false}));
    EXPECT_EQ(alone(&Parts::objects), (std::array{false, true, false, false}));
    EXPECT_EQ(alone(&Parts::water), (std::array{false, false, true, false}));
    EXPECT_EQ(alone(&Parts::sky), (std::array{false, false, false, true}));
}

TEST_F(Coast, APartThatIsOffStaysOffAndLeavesTheSettingsAsChosen) {
    options.parts = {.water = false, .sky = false};
    settings.look.sky = true;
    show(pose);
    scene->setSeaLevel(3);
    EXPECT_EQ(count(settle(), Hue::Yellow), 0);
    EXPECT_TRUE(scene->currentSettings().look.sky);
}

TEST_F(Coast, AnHourOutsideTheDayWrapsRound) {
    show(pose);
    const auto at = [&](double hour) { return scene->setHour(hour), frame(); };
    EXPECT_EQ(difference(at(33), at(9)), 0);
    EXPECT_EQ(difference(at(-6), at(18)), 0);
    EXPECT_GT(difference(at(9), at(18)), 0);
}

TEST_F(Coast, NewSettingsGiveThePictureOfStartingWithThemAndKeepWhatTheGameSet) {
    const auto play = [&] {
        scene->place({.id = 1, .position = {0, 10, 0}});
        scene->setLamp(1, {.position = {0, 0, 3}, .radius = 30});
        scene->setSeaLevel(-4);
        scene->setHour(19);
        return settle();
    };
    show(pose);
    const core::Image before = play();
    settings.look.lighting = settings::Lighting::Clamped;
    settings.terrain.debugChunks = true;
    settings.water.color = blue;
    scene->setSettings(settings);
    const core::Image changed = settle();
    EXPECT_TRUE(scene->currentSettings().terrain.debugChunks);
    EXPECT_GT(difference(changed, before), 5);
    show(pose);
    EXPECT_EQ(difference(changed, play()), 0);

    settings.terrain.lodFactor = -1;
    EXPECT_THROW(scene->setSettings(settings), std::invalid_argument);
}

}  // namespace
}  // namespace farshore::test
