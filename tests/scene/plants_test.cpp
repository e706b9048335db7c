#include "tests/scene/stage.hpp"

namespace farshore::test {
namespace {

/// Level red squares 1 m up, 1 m wide and 2 m apart.
struct Groundcover : Stage {
    Groundcover() {
        settings.camera.viewingDistance = 250;
        settings.groundcover = {.enabled = true, .renderingDistance = 200};
        world.facts.hasGroundcover = true;
        world.addModel({card({red}, {0, 0, 1}, {0.5, 0, 0}, {0, 0.5, 0})});
        for (int y = -20; y <= 20; ++y) {
            for (int x = -20; x <= 20; ++x) {
                world.groundcover.push_back({.id = world.groundcover.size(), .position = osg::Vec3d(x, y, 0) * 2});
            }
        }
    }

    double covered(double altitude) { return count(show(above(0, 0, altitude)), Hue::Red) / double{pixels}; }
};

TEST_F(Groundcover, ShowsWhenEnabledAtItsDensityAndIsNotAmongTheObjects) {
    EXPECT_NEAR(covered(41), 0.25, 0.02);
    EXPECT_EQ(scene->selected(camera()).objects, 0U);
    settings.groundcover.density = 0.4;
    EXPECT_NEAR(covered(41), 0.1, 0.015);
    settings.groundcover.enabled = false;
    EXPECT_EQ(covered(41), 0);
}

TEST_F(Groundcover, FadesOutTowardsTheRenderingDistance) {
    settings.groundcover.renderingDistance = 30;
    EXPECT_EQ(covered(31), 0);
    const double fading = covered(22);
    EXPECT_GT(fading, 0.01);
    EXPECT_LT(fading, 0.15);
}

TEST_F(Groundcover, BendsAwayFromThePlayerAsTheStompKeysSay) {
    const auto bends = [&](int mode, int intensity, const osg::Vec3d& player) {
        settings.groundcover.stompMode = mode;
        settings.groundcover.stompIntensity = intensity;
        open();
        scene->setPlayer(player);
        aim(above(0, 0, 8));
        settle();
        return hueAt({-0.35, 0, 1}) != Hue::Red;
    };
    EXPECT_TRUE(bends(2, 1, {-0.5, 0, 0}));
    EXPECT_FALSE(bends(0, 1, {-0.5, 0, 0}));
    EXPECT_FALSE(bends(2, 0, {-0.9, 0, 0}));
    EXPECT_TRUE(bends(2, 2, {-0.9, 0, 0}));
    EXPECT_FALSE(bends(2, 1, {-0.5, 0, 5}));
    EXPECT_TRUE(bends(1, 1, {-0.5, 0, 5}));
}

using Wind = Stage;

TEST_F(Wind, PushesTheTopDownwindLeavesTheRootAndMovesWithTheClock) {
    settings.camera.viewingDistance = 200;
    world.addModel({card({red}, {0, 0, 5}, {0.3, 0, 0}, {0, 0, 5})});
    world.place({.sway = 1});
    world.place({.position = {-9, 0, 0}});
    const auto topAt = [&](double speed, double direction) {
        settings.look.windSpeed = speed;
        settings.look.windDirection = direction;
        show(northFrom({0, -15, 5}));
        EXPECT_EQ(hueAt({0, 0, 0.2}), Hue::Red);
        EXPECT_EQ(hueAt({-9, 0, 9.5}), Hue::Red) << "it has no sway";
        double x = -7;
        while (hueAt({x, 0, 7}) != Hue::Red) x += 0.05;
        return x + 0.3;
    };
    EXPECT_NEAR(topAt(0, 90), 0, 0.15);
    EXPECT_GT(topAt(12, 90), 1);
    EXPECT_LT(topAt(12, 270), -1);
    const core::Image before = frame();
    seconds = 1;
    EXPECT_GT(difference(frame(), before), 0.1);
}

}  // namespace
}  // namespace farshore::test
