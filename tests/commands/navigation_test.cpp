#include <functional>
#include <future>

#include <gmock/gmock.h>

#include "apps/farshore/framing.hpp"
#include "apps/farshore/groundprobe.hpp"
#include "apps/farshore/overview.hpp"
#include "apps/farshore/percentile.hpp"
#include "apps/farshore/pilot.hpp"
#include "apps/farshore/route.hpp"
#include "tests/support/files.hpp"

namespace farshore::app {
namespace {

using testing::HasSubstr;

/// A square world of heights alone, from a formula.
class Formula : public world::WorldSource {
public:
    Formula(double width, std::function<double(const osg::Vec2d&)> height) : height_(std::move(height)) {
        info_ = {.area = core::Rect{}.grown(width / 2), .lowest = -50, .highest = 3000, .seaLevel = 0};
    }
    const world::WorldInfo& info() const override { return info_; }
    std::vector<float> readHeights(const core::Grid& grid) const override {
        std::vector<float> heights;
        for (int row = 0; row < grid.side; ++row) {
            for (int x = 0; x < grid.side; ++x) heights.push_back(static_cast<float>(height_(grid.point(x, row))));
        }
        return heights;
    }
    world::Ground readGround(const core::Grid&) const override { return {}; }
    world::LayerImages readLayer(world::LayerId) const override { return {}; }
    std::optional<std::vector<world::Object>> readObjects(const world::ObjectQuery&) const override { return {}; }
    std::shared_ptr<const world::Model> readModel(world::ModelId) const override { return {}; }

private:
    world::WorldInfo info_;
    std::function<double(const osg::Vec2d&)> height_;
};

const osg::Vec2d islandCentre(-30000, 20000);

/// A cone 5 km in radius, far from the middle of a wide sea.
double island(const osg::Vec2d& point) {
    return std::max(1500 - 0.3 * (point - islandCentre).length(), -50.0);
}

double ridges(const osg::Vec2d& point) {
    return 1000 + 900 * std::sin(point.x() / 300) * std::sin(point.y() / 400);
}

TEST(Pose, TheViewMatrixIsThatOfLookAt) {
    const Pose pose{{-5, 7, 30}, {-90, -40, 2}};
    const osg::Matrixd expected = osg::Matrixd::lookAt(pose.eye, pose.target, osg::Vec3d(0, 0, 1));
    for (int i = 0; i < 16; ++i) EXPECT_NEAR(viewMatrix(pose).ptr()[i], expected.ptr()[i], 1e-9);
}

TEST(Pose, StraightDownHasNorthAtTheTop) {
    const osg::Vec3d seen = osg::Vec3d(3, 4, 0) * viewMatrix({{0, 0, 10}, {0, 0, 0}});
    EXPECT_NEAR((seen - osg::Vec3d(3, 4, -10)).length(), 0, 1e-9);
}

TEST(Overview, FindsTheOneIslandInAWideSea) {
    const Formula world(100000, island);
    const Pose pose = openingPose(world);
    osg::Vec2d toIsland = islandCentre - onMap(pose.eye);
    EXPECT_LT(toIsland.normalize(), 10000);
    EXPECT_GT(toIsland * along(headingOf(pose)), std::cos(0.7)) << "the peak is in the picture";
    EXPECT_GT(pose.eye.z(), std::max(island(onMap(pose.eye)), 0.0) + 200);
}

TEST(Overview, AWorldWithNoLandStillGetsAViewFromAbove) {
    const Pose pose = openingPose(Formula(1000, [](const osg::Vec2d&) { return -50; }));
    EXPECT_GT(pose.eye.z(), 0);
    EXPECT_LT(pitchOf(pose), 0);
}

TEST(Framing, ATargetAloneIsSeenFromAboveTheGround) {
    const Formula world(20000, ridges);
    const Pose pose = Framing{.target = osg::Vec3d(100, 200, -3000)}.pose(world);
    EXPECT_EQ(pose.target, osg::Vec3d(100, 200, -3000));
    EXPECT_GT(pose.eye.z(), ridges(onMap(pose.eye)));
}

TEST(Route, KeepsItsSpeedAndClearsTheRidges) {
    const Formula world(20000, ridges);
    const Flight flight = planFlight(world, openingPose(world));
    ASSERT_EQ(flight.back().seconds, 30);
    for (int tenth = 0; tenth < 300; ++tenth) {
        const osg::Vec3d eye = poseAt(flight, tenth / 10.0).eye;
        EXPECT_GT(eye.z(), ridges(onMap(eye)) + 190);
        EXPECT_NEAR(onMap(poseAt(flight, (tenth + 1) / 10.0).eye - eye).length(), 8, 0.01);
    }
}

TEST(Route, StaysOverLand) {
    const Formula world(100000, island);
    for (const Waypoint& point : planFlight(world, openingPose(world))) EXPECT_GT(island(onMap(point.pose.eye)), 0);
}

TEST(Flight, GoesStraightBetweenRowsFromTheFirstRowsTime) {
    const Flight flight =
        parseFlight("t,x,y,z,look_x,look_y,look_z\n10,0,0,5,0,9,0\n12,8,0,5,0,9,0\n13,8,4,5,0,9,2\n", "f.csv", {});
    EXPECT_EQ(poseAt(flight, 0).eye, osg::Vec3d(0, 0, 5));
    EXPECT_EQ(poseAt(flight, 0.5).eye, osg::Vec3d(2, 0, 5));
    EXPECT_EQ(poseAt(flight, 2.5).target, osg::Vec3d(0, 9, 1));
    EXPECT_EQ(poseAt(flight, 99).eye, osg::Vec3d(8, 4, 5));
}

TEST(Flight, ABadRowIsNamed) {
    const auto errorAfter = [](const std::string& row) {
        return test::errorOf(
            [&] { return parseFlight("t,x,y,z,look_x,look_y,look_z\n0,0,0,5,0,9,0\n" + row, "f", {}); });
    };
    EXPECT_THAT(errorAfter(""), HasSubstr("at least 2 rows"));
    EXPECT_THAT(errorAfter("0,1,0,5,0,9,0"), HasSubstr("f:3: column t must be later"));
    EXPECT_THAT(errorAfter("1e9,1,0,5,0,9,0"), HasSubstr("at most 3600"));
    EXPECT_THAT(errorAfter("1,1e300,0,5,0,9,0"), HasSubstr("f:3: column x"));
    EXPECT_THAT(errorAfter("1,1,2,3,1,2,3"), HasSubstr("f:3: the eye"));
}

TEST(Percentile, InterpolatesBetweenRanks) {
    EXPECT_EQ(percentile({4, 1, 3, 2}, 0.5), 2.5);
    EXPECT_DOUBLE_EQ(percentile({0, 10}, 0.99), 9.9);
    EXPECT_EQ(percentile({4, 1, 3}, 1), 4);
    EXPECT_EQ(percentile({7}, 0.5), 7);
}

TEST(Pilot, NeverGoesUnderTheGroundHoweverLateItIsRead) {
    const Formula world(20000, ridges);
    Pilot pilot({{0, 0, 1100}, {100, 100, 1050}}, world.info(), 1);
    HeightMap ground;
    for (int frame = 0; frame < 600; ++frame) {
        if (frame % 30 == 0) ground = readMap(world, onMap(pilot.pose().eye), 128, 65);
        pilot.advance({.move = {0, 1, -1}, .speedSteps = 1, .fast = true}, 1.0 / 60, ground);
        ASSERT_GT(pilot.pose().eye.z(), ridges(onMap(pilot.pose().eye)) + 1);
    }
    EXPECT_GT(onMap(pilot.pose().eye).length(), 1000);
}

TEST(Pilot, WalksAtEyeHeightAndFliesFasterHigherUp) {
    const Formula world(20000, [](const osg::Vec2d&) { return 10; });
    const auto afterATenth = [&](double height, bool walk) {
        Pilot pilot({{0, 0, height}, {0, 1, height}}, world.info(), 1);
        pilot.advance({.move = {1, 0, 0}, .toggleWalking = walk}, 0.1, readMap(world, {}, 128, 65));
        return pilot.pose().eye;
    };
    EXPECT_NEAR((afterATenth(500, true) - osg::Vec3d(0.4, 0, 11.7)).length(), 0, 1e-6);
    EXPECT_NEAR(afterATenth(510, false).x(), 10 * afterATenth(60, false).x(), 1e-6);
}

TEST(GroundProbe, AnswersWhileTheSourceIsStalled) {
    std::promise<void> release;
    const std::shared_future<void> released = release.get_future();
    const auto world = std::make_shared<Formula>(20000, [released](const osg::Vec2d& point) {
        if (point.x() > 500) released.wait();
        return point.x();
    });
    GroundProbe probe(world, {}, {});
    EXPECT_EQ(probe.follow({1000, 0}).at({10, 0}), 10);
    release.set_value();
    while (!probe.follow({1000, 0}).grid.area().contains(osg::Vec2d(1000, 0))) std::this_thread::yield();
    EXPECT_EQ(probe.follow({1000, 0}).at({1001, 0}), 1001);
}

}  // namespace
}  // namespace farshore::app
