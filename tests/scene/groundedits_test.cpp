#include <map>

#include "components/core/files.hpp"
#include "components/sources/open.hpp"
#include "components/water/conditions.hpp"
#include "components/world/editableworld.hpp"
#include "tests/scene/stage.hpp"
#include "tests/support/files.hpp"

namespace farshore::test {
namespace {

using enum world::GroundEdit::Kind;

struct GroundEdits : Stage {
    GroundEdits() { world.setLayers({plainLayer(green), plainLayer(red)}); }

    core::Image showOver(std::shared_ptr<const world::WorldSource> source, const Pose& pose) {
        ground = std::make_shared<world::EditableWorld>(std::move(source));
        return showEdited(pose);
    }
    core::Image showEditable(const Pose& pose) { return showOver(std::make_shared<World>(world), pose); }
    /// In a new scene.
    core::Image showEdited(const Pose& pose) {
        scene = new Scene(ground, settings, options);
        root->removeChildren(0, root->getNumChildren());
        root->addChild(scene);
        aim(pose);
        return settle();
    }
    void addBlock(const osg::Vec3d& centre, float half) {
        world.place({.model = world.addModel({box({.color = blue}, {}, {half, half, half})}), .position = centre});
    }

    std::shared_ptr<world::EditableWorld> ground;
};

TEST_F(GroundEdits, AMoundAndItsPaintShowAsInANewScene) {
    const Pose pose = northFrom({0, -40, 3});
    showEditable(pose);
    EXPECT_EQ(hueAt({0, -5, 8}), Hue::Background);
    ground->apply({Raise, {0, 0}, 10, 10});
    ground->apply({.kind = Paint, .centre = {0, -7}, .radius = 6, .layer = 1});
    const core::Image edited = settle();
    EXPECT_EQ(hueAt({0, -6, 8}), Hue::Red);
    EXPECT_EQ(hueAt({15, 0, 0}), Hue::Green);
    EXPECT_LT(difference(edited, showEdited(pose)), 0.01);
}

TEST_F(GroundEdits, CompositeMapsAndFarHolesFollow) {
    showEditable(above(0, 0, 900));
    ASSERT_EQ(scene->selected(camera()).compositeMaps, scene->selected(camera()).chunks);
    ground->apply({.kind = Paint, .centre = {200, 0}, .radius = 80, .layer = 1});
    ground->apply({Cut, {-200, 100}, 60});
    settle();
    EXPECT_EQ(hueAt({200, 0, 0}), Hue::Red);
    EXPECT_EQ(hueAt({-200, 100, 0}), Hue::Background);
    EXPECT_EQ(hueAt({-200, 0, 0}), Hue::Green);
}

TEST_F(GroundEdits, AHoleShowsWhatIsBelowUntilItIsFilled) {
    addBlock({1, 1, -3}, 1);
    EXPECT_EQ(count(showEditable(above(1, 1, 12)), Hue::Green), pixels);
    ground->apply({Cut, {1, 1}, 2.1});  // A cross of five quads, in three chunks.
    settle();
    EXPECT_EQ(hueAt({1, 1, 0}), Hue::Blue);
    for (const double along : {-1.8, 3.8}) {
        EXPECT_EQ(hueAt({along, 1, 0}), Hue::Background);
        EXPECT_EQ(hueAt({1, along, 0}), Hue::Background);
    }
    for (const double along : {-0.2, 2.2}) EXPECT_EQ(hueAt({along, along, 0}), Hue::Green);
    EXPECT_EQ(hueAt({4.2, 1, 0}), Hue::Green);
    ground->apply({Fill, {1, 1}, 3});
    EXPECT_EQ(count(settle(), Hue::Green), pixels);
}

TEST_F(GroundEdits, AHillHidesNothingThatShowsThroughAHoleInIt) {
    world.facts.highest = 100;
    world.height = [](double, double y) { return std::clamp(y / 2, 0.0, 100.0); };
    addBlock({0, 400, 10}, 10);
    EXPECT_EQ(count(showEditable(northFrom({0, -40, 10})), Hue::Blue), 0);
    ground->apply({Cut, {0, 20}, 10});
    settle();
    EXPECT_EQ(hueAt({0, 390, 10}), Hue::Blue);
}

TEST_F(GroundEdits, DiggingInEveryFrameShowsAndOpensNoCrack) {
    showEditable(above(0, 0, 30));
    ground->apply({.kind = Paint, .radius = 10, .layer = 1});
    int redFrames = 0;
    for (int i = 0; i < 2000 && redFrames < 10; ++i) {
        ground->apply({Raise, {i % 7 - 3.0, 0}, 10, i % 2 == 0 ? -6.0 : 6.0});
        ASSERT_EQ(count(frame(), Hue::Background), 0);
        redFrames += hueAt({1, 1, 0}) == Hue::Red ? 1 : 0;
    }
    EXPECT_EQ(redFrames, 10);
}

TEST_F(GroundEdits, TheShoreFollows) {
    world.height = [](double, double) { return -20; };
    world.facts.lowest = -20;
    world.facts.seaLevel = 0;
    showEditable(above(0, 0, 50));
    const auto fromShore = [&] { return scene->waterSurface().conditions().shore->at({64, 0}).fromShore; };
    EXPECT_GT(fromShore(), 60);
    ground->apply({.kind = Flatten, .radius = 40, .height = 5, .hardness = 1});
    EXPECT_NEAR(fromShore(), 24, 8);
    settle();
    EXPECT_EQ(hueAt({0, 0, 5}), Hue::Green);
}

TEST_F(GroundEdits, EditsSurviveEvictionAndTheFilesAreNotWritten) {
    const TempFolder folder;
    std::string raster = "ncols 8\nnrows 8\nxllcorner 0\nyllcorner 0\ncellsize 1000\n";
    for (int i = 0; i < 64; ++i) raster += "10 ";
    folder.write("plain.asc", raster);
    const auto file = folder.write("plain.farshore",
                                   "[World]\nheights = plain.asc\nmetres per pixel = 1000\nsea level = none\n"
                                   "[Ground red]\ncolor = #c80000\n[Ground green]\ncolor = #00c800\n");
    const auto files = [&] {
        std::map<std::filesystem::path, std::string> bytes;
        for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
            bytes[entry.path()] = core::readFile(entry.path(), 4096);
        return bytes;
    };
    const auto before = files();

    showOver(sources::openWorld(file, {}, options.log).source, above(0, 0, 50));
    ground->apply({Raise, {0, 0}, 10, 5});
    ground->apply({.kind = Paint, .centre = {-15, 0}, .radius = 8, .layer = 0});
    ground->apply({Cut, {15, 0}, 5});
    const core::Image edited = settle();
    EXPECT_EQ(hueAt({-15, 0, 10}), Hue::Red);
    EXPECT_EQ(hueAt({15, 0, 10}), Hue::Background);

    aim(above(3000, 3000, 50));
    for (int round = 0; round < 400; ++round) scene->load(camera());
    aim(above(0, 0, 50));
    frame();
    EXPECT_FALSE(scene->drawn(camera()).ready);
    EXPECT_LT(difference(edited, settle()), 0.01);

    root->removeChild(scene);
    scene = nullptr;
    ground.reset();
    EXPECT_EQ(files(), before);
}

}  // namespace
}  // namespace farshore::test
