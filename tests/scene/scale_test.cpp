#include <atomic>
#include <numbers>

#include <gmock/gmock.h>

#include "tests/scene/stage.hpp"
#include "tests/support/files.hpp"

namespace farshore::test {
namespace {

using Scale = Stage;

TEST_F(Scale, AWorldOf4GiBKeepsTo256MiBAndHasNoHoles) {
    constexpr std::size_t budget = 256 << 20;
    constexpr int lodFactor = 8;
    world = hills();
    world.objects.clear();
    world.facts.area = core::Rect().grown(256 * world.facts.cellSize);  // 32,768 heights a side.
    settings.camera.viewingDistance = 30'000;
    settings.terrain.lodFactor = lodFactor;
    settings.terrain.compositeMapResolution = 512;
    settings.paging.memoryBudget = budget >> 20;
    const auto lookingDownFrom = [](const osg::Vec3d& eye) { return Pose{eye, eye + osg::Vec3d(0, 1, -0.8)}; };

    // Each size of chunk would fill a ring out to twice the factor in its own widths.
    EXPECT_LT(select(lookingDownFrom({0, 0, 900})).compositeMaps, 3 * std::numbers::pi * lodFactor * lodFactor);
    EXPECT_GT(scene->paging().bytes, budget / 10 * 9);
    for (int step = 0; step < 12; ++step) {
        aim(lookingDownFrom({step * 2000.0, step * -2500.0, 900}));

        EXPECT_EQ(count(step == 11 ? settle() : frame(), Hue::Background), 0) << step;
        EXPECT_LE(scene->paging().bytes, budget) << step;
    }
}

TEST_F(Scale, OneFailureAmong500CompositeMapsCostsOneWarningAndTheRestArriveWithinTheBudget) {
    Warnings warnings;
    options.log = warnings.log;
    const auto isDamaged = std::make_shared<std::atomic<bool>>();
    world.beforeRead = [isDamaged](const core::Grid& grid) {
        if (*isDamaged && core::Rect{{-7, -7}, {23, 23}}.contains(grid.area()))
            throw std::runtime_error("a bad sector");
    };
    world.setLayers({{halves(green, {0, 150, 0})}}, 8);
    options.parts.objects = false;
    settings.camera.viewingDistance = 220;
    settings.terrain.lodFactor = 8;
    settings.terrain.compositeMapLevel = -3;
    settings.paging.uploadBudget = 0.25;
    static_cast<void>(select(above(8, 8, 10)));
    frame();
    const std::size_t chunkBytes = 32UZ * 32 * 4;  // At the least: its map.

    const std::size_t first = scene->paging().builds;
    *isDamaged = true;
    scene->invalidate(world.facts.area);
    const std::size_t queued = scene->paging().compositeMaps;
    EXPECT_GE(queued, 500U);
    frame();
    waitForWorkers();
    for (PagingCounters last = scene->paging(); last.compositeMaps > 0; last = scene->paging()) {
        ASSERT_EQ(count(frame(), Hue::Green), pixels);
        ASSERT_LE(scene->paging().builds - last.builds, (256 << 10) / chunkBytes + 2);
    }
    EXPECT_GE(scene->paging().builds - first, queued);
    EXPECT_THAT(warnings.lines, testing::ElementsAre(testing::HasSubstr("a bad sector")));
}

TEST_F(Scale, WhileOneOfAModelsOwnLevelsFadesIntoTheNextEachPixelShowsOneOfThem) {
    std::vector<world::Part> parts{card({.color = red, .unlit = true}, {}, {30, 0, 0}, {0, 0, 30}),
                                   card({.color = blue, .unlit = true}, {}, {30, 0, 0}, {0, 0, 30})};
    parts[0].furthest = parts[1].nearest = 100;
    world.addModel(parts);
    world.place({.position = {0, 0, 40}});
    settings.camera.viewingDistance = 200;
    open();
    const auto middleFrom = [&](double distance) {
        aim(northFrom({0, -distance, 40}));
        return cropped(settle(), width / 2 - 16, height / 2 - 16, 32, 32);
    };
    // The fade takes the last 3% of the distance.
    for (const double share : {0.25, 0.5, 0.75}) {
        middleFrom(50);
        const core::Image leaving = middleFrom(97 + 3 * share);
        middleFrom(150);
        EXPECT_EQ(difference(middleFrom(97 + 3 * share), leaving), 0) << "by either route";
        EXPECT_EQ(count(leaving, Hue::Red) + count(leaving, Hue::Blue), 32 * 32);
        EXPECT_NEAR(count(leaving, Hue::Blue) / (32.0 * 32), share, 0.05);
    }
}

}  // namespace
}  // namespace farshore::test
