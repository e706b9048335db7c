#include <atomic>
#include <thread>

#include <osgViewer/Viewer>

#include "tests/scene/stage.hpp"

namespace farshore::test {
namespace {

struct Preload : Stage {
    Preload() {
        settings.camera.viewingDistance = 300;
        world.addModel({box({red}, {0, 0, 10}, {10, 10, 10})});
        world.place({.position = {1500, 1560, 0}});
    }

    /// As a game does while the player is indoors.
    PreloadProgress waitFor(const std::shared_ptr<const Destination>& destination) {
        PreloadProgress progress;
        while ((progress = scene->progress(destination)).isHeld && !progress.isReady) std::this_thread::yield();
        return progress;
    }

    const Pose outside = northFrom({1500, 1500, 10});
};

TEST_F(Preload, TheFirstFrameBehindADoorIsWholeWhicheverWayItLooks) {
    const core::Image expected = show(outside);
    open();
    scene->setPlayer(osg::Vec3d());
    const auto door = scene->preload({outside.eye, Destination::Kind::Door, osg::Vec3d(5, 0, 0)});
    EXPECT_GT(scene->progress(door).left, 0U);
    const PreloadProgress done = waitFor(door);
    EXPECT_TRUE(done.isReady);
    EXPECT_GT(done.built, 20U);

    scene->setPlayer({});
    EXPECT_EQ(difference(frame(), expected), 0);
    aim({outside.eye, outside.eye - osg::Y_AXIS});
    frame();
    EXPECT_TRUE(scene->drawn(camera()).ready);
}

TEST_F(Preload, FramesTakeItFurtherAndTheViewBuildsNothingTwice) {
    std::atomic<int> reads = 0;
    world.beforeRead = [&](const core::Grid& grid) { reads += grid.side == 9 && grid.area().contains({1500, 1500}); };
    show(northFrom({-1500, -1500, 10}));
    const auto travel = scene->preload({outside.eye});
    do {
        startFrame();
    } while (reads == 0 || scene->paging().building + scene->paging().uploading > 0);
    aim(outside);
    frame();
    EXPECT_TRUE(scene->drawn(camera()).ready);
    EXPECT_EQ(hueAt({1500, 1550, 10}), Hue::Red);
    EXPECT_EQ(reads, 1) << "of the smallest chunk under the eye";
    scene = nullptr;
    root->removeChildren(0, 1);
}

TEST_F(Preload, WithoutInstancesOnlyTheGroundIsPrepared) {
    settings.cells.preloadInstances = false;
    open();
    EXPECT_TRUE(waitFor(scene->preload({outside.eye})).isReady);
    aim(outside);
    EXPECT_GT(count(frame(), Hue::Green), pixels / 3);
    EXPECT_FALSE(scene->drawn(camera()).ready);
}

TEST_F(Preload, ADoorThatIsTurnedOffCostsNothing) {
    settings.cells.preloadDoors = false;
    open();
    EXPECT_FALSE(waitFor(scene->preload({outside.eye, Destination::Kind::Door})).isHeld);
    EXPECT_EQ(scene->paging().building + scene->paging().resident, 0U);
}

TEST_F(Preload, ThePredictionTimeBuildsAheadOfAMovingEye) {
    settings.camera.viewingDistance = 1000;
    const auto residentAfterARun = [&](double ahead, bool exteriorGrid) {
        settings.cells.predictionTime = ahead;
        settings.cells.preloadExteriorGrid = exteriorGrid;
        open();
        for (int step = 0; step < 8; ++step) {
            aim(northFrom({0, 4.0 * step, 10}));
            startFrame();
        }
        do {
            waitForWorkers();
            aim(northFrom(camera().getInverseViewMatrix().getTrans() + osg::Vec3d(0, 4, 0)));
            startFrame();
        } while (!scene->drawn(camera()).ready);
        return scene->paging().resident + scene->paging().building + scene->paging().uploading;
    };
    const std::size_t predicted = residentAfterARun(2, true);
    EXPECT_GT(predicted, residentAfterARun(0, true) + 20);
    EXPECT_GT(predicted, residentAfterARun(2, false) + 20);
}

}  // namespace
}  // namespace farshore::test
