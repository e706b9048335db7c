#include <numbers>

#include <fmt/core.h>

#include "tests/scene/waterside.hpp"

namespace farshore::test {
namespace {

constexpr double week = 7 * 24 * 3600;

struct Waves : Waterside {
    /// Expects what is drawn round a point to be where game code has it, and to be no level plane.
    void expectDrawnAsGameCodeHasIt(const osg::Vec3d& point) {
        aim({point + osg::Vec3d(-1, -4, 7), point});
        const water::Surface surface = scene->waterSurface();
        const std::vector<osg::Vec3d> points = pointsDrawn();
        const double time = scene->clockAt(seconds);
        double worst = 0;
        osg::BoundingBoxd bounds;
        for (std::size_t i = 0; i < points.size(); i += 7) {
            const osg::Vec3d& drawn = points[i];
            const double level = surface.heightAt(drawn.x(), drawn.y(), time).value_or(HUGE_VAL);
            if (level < world.height(drawn.x(), drawn.y()) + 0.02) continue;
            worst = std::max(worst, std::abs(drawn.z() - level));
            bounds.expandBy(drawn);
        }
        EXPECT_LT(worst, 0.01);
        EXPECT_GT(bounds.zMax() - bounds.zMin(), 0.02);
    }
};

TEST_F(Waves, AreDrawnWithinACentimetreOfWhereGameCodeHasThem) {
    world.facts.area = core::Rect().grown(2e6);
    world.facts.highest = 32;
    world.facts.lakes = {{"lake", 30, {{{-700, -100}, {-500, -100}, {-500, 100}, {-700, 100}}}}};
    world.height = [](double x, double y) {
        if (x > -100) return std::max(-x / 8, -20.0);
        return std::min(20 + std::hypot(x + 600, y) / 8, 32.0);
    };
    open();
    for (const char* lines : {"", "style = stylised", "wave length = 20\nwave height = 1.5\nlevel of detail = 1"}) {
        tune(lines);
        for (const osg::Vec3d& point : {osg::Vec3d(900, 30, 0), {6, 3, 0}, {-600, 0, 30}, {1e6, -1e6, 0}}) {
            for (const double time : {3.0, week}) {
                SCOPED_TRACE(fmt::format("{} at x = {} after {} s", lines, point.x(), time));
                seconds = time;
                expectDrawnAsGameCodeHasIt(point);
            }
        }
    }
}

TEST_F(Waves, KeepToTheClocksPauseAndSpeed) {
    const Pose pose = above(0, 0, 10);
    seconds = 2;
    const core::Image atTwo = showWater(pose, "style = stylised");
    seconds = 8;
    const core::Image atEight = frame();
    EXPECT_GT(difference(atTwo, atEight), 1);

    seconds = 2;
    frame();
    scene->setClockSpeed(0);
    seconds = 50;
    EXPECT_EQ(difference(frame(), atTwo), 0);
    scene->setClockSpeed(3);
    seconds = 52;
    EXPECT_EQ(difference(frame(), atEight), 0);
    expectDrawnAsGameCodeHasIt({0, 0, 0});

    scene->setClockSpeed(0);
    const core::Image paused = showWater(pose, "animation fps = 0");
    EXPECT_EQ(difference(frame(), paused), 0);
}

TEST_F(Waves, TheirGridsLeaveNoGapsWhereverTheEyeIs) {
    world.facts.area = core::Rect().grown(2e6);
    for (const char* swell : {"wave height = 3\nwave length = 12", "wave height = 3"}) {
        for (const double x : {7.999997, 79328.99, 1e6}) {
            for (const double altitude : {4.0, 40.0}) {
                SCOPED_TRACE(fmt::format("{} at x = {}, {} m up", swell, x, altitude));
                const osg::Vec3d eye(x, -x, altitude);
                const core::Image picture = showWater({eye, eye + app::direction(0.3, -0.6)}, plainWater + swell);
                EXPECT_EQ(count(picture, Hue::Green), 0);
                EXPECT_EQ(holesBelowSkyline(picture), 0);
                EXPECT_GT(count(picture, Hue::Blue), 0.8 * pixels);
            }
        }
    }
}

TEST_F(Waves, MeetAGentleBeachSoftlyAndTheirTroughsStayAboveIt) {
    makeBeach(1.0 / 20);
    const std::string swell = "wave height = 2\nwave length = 25\nwave speed = 1\nauto measure = false\n";
    const auto largestStep = [](const core::Image& picture) {
        int most = 0;
        for (int x = 1; x < width; ++x) most = std::max(most, std::abs(picture.at(x, 60).g - picture.at(x - 1, 60).g));
        return most;
    };
    const double period = std::sqrt(2 * std::numbers::pi * 25 / 9.81);
    for (seconds = 0; seconds < period; seconds += period / 4) {
        showWater({{1, 0, 5}, {1.5, 0, 0.9}}, plainWater + swell);
        for (const double x : {0.5, 1.0, 2.0, 4.0}) EXPECT_EQ(hueAt({x, 0, -x / 20}), Hue::Blue);
        EXPECT_EQ(hueAt({-0.2, 0, 0}), Hue::Green);
        EXPECT_EQ(count(showWater(above(42, 0, 50), plainWater + swell), Hue::Blue), pixels);

        EXPECT_GT(largestStep(showWater(above(3, 0, 10), plainWater + swell)), 100);
        EXPECT_LT(largestStep(showWater(above(3, 0, 10), swell + "foam strength = 0\nspecks = 0\ncaustics = 0")), 12);
    }
}

TEST_F(Waves, FoamStaysRoundAPierOverAWholeWave) {
    world.facts.hasContactFoam = true;
    addBlock(red, {0, 0, -9}, {0.5, 1, 10});
    world.objects.back().contactFoam = true;
    world.setLayers({plainLayer(blue)});
    showWater({{2, -3, 9}, {0, 0, 0}}, plainWater +
                                           "wave height = 1\nwave length = 12\nwave speed = 1\n"
                                           "foam color = #00ff00\nfoam strength = 1\nfoam depth = 0");
    const double period = std::sqrt(2 * std::numbers::pi * 12 / 9.81);
    for (seconds = 0; seconds < period; seconds += period / 8) {
        const std::vector<osg::Vec3d> points = pointsDrawn();
        const core::Image picture = frame();
        osg::BoundingBoxd foam;
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (picture.pixels[i].g > 40) foam.expandBy(points[i]);
        }
        // Each side has from half to all of the 0.8 m, and a point of the lattice.
        EXPECT_NEAR(foam.xMin(), -1.2, 0.3);
        EXPECT_NEAR(foam.xMax(), 1.2, 0.3);
        EXPECT_NEAR(foam.yMin(), -1.7, 0.3);
        EXPECT_NEAR(foam.yMax(), 1.7, 0.3);
    }
}

}  // namespace
}  // namespace farshore::test
