#include <osgViewer/Viewer>

#include "tests/scene/waterside.hpp"

// `./dev sanitize` runs these under TSan.
namespace farshore::test {
namespace {

using DrawThread = Waterside;

TEST_F(DrawThread, WaterAndObjectsCanChangeInEveryFrame) {
    makeBeach(0.1);
    world.facts.hasContactFoam = true;
    world::Object pier = addBlock(red, {20, 0, 0}, {2, 2, 4});
    pier.contactFoam = true;
    viewer().setThreadingModel(osgViewer::Viewer::DrawThreadPerContext);
    const auto showAsNew = [&] {
        scene->setSeaLevel(0);
        scene->place(pier);
        return showWater(above(20, 0, 40), "");
    };
    open();
    const core::Image first = showAsNew();

    for (int step = 0; step < 40; ++step) {
        settings::Water water = settings.water;
        water.waveHeight = 0.02 * step;
        if (step % 10 == 0) water.openReach = 20 + step;
        water.rttSize = 16 + step;
        scene->setWaterOptions(water);
        if (step % 5 == 0) scene->setSeaLevel(0.01 * step);
        world::Object moved = pier;
        moved.position.y() = 0.2 * step;
        scene->place(moved);
        EXPECT_EQ(scene->waterOptions().waveHeight, water.waveHeight);
        startFrame();
    }
    settings.terrain.lodFactor = 0.5;
    for (scene->setSettings(settings); scene->isChanging();) startFrame();
    settings.terrain.lodFactor = 1;
    scene->setSettings(settings);
    EXPECT_TRUE(viewer().areThreadsRunning());
    EXPECT_LT(difference(showAsNew(), first), 0.01);
}

}  // namespace
}  // namespace farshore::test
