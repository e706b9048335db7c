#include "components/world/waters.hpp"

#include <cmath>
#include <numbers>
#include <stdexcept>

#include <gtest/gtest.h>

namespace farshore::world {
namespace {

using Kind = StillWater::Kind;

std::vector<osg::Vec2d> circle(const osg::Vec2d& centre, double radius, int points) {
    std::vector<osg::Vec2d> ring;
    for (int i = 0; i < points; ++i) {
        const double angle = 2 * std::numbers::pi * i / points;
        ring.push_back(centre + osg::Vec2d(std::cos(angle), std::sin(angle)) * radius);
    }
    return ring;
}

Lake square(double half, double level) {
    return {"square", level, {{{-half, -half}, {half, -half}, {half, half}, {-half, half}}}};
}

TEST(LakeShape, HoldsTheDistanceToARingWithAnIsland) {
    const osg::Vec2d centre(5e6, -3e6);
    for (const int points : {1000, 100'000}) {
        const LakeShape shape({"ring", 0, {circle(centre, 300, points), circle(centre, 80, points)}}, 1);
        const double step = 3.048 / 8;
        ASSERT_DOUBLE_EQ(shape.grid.spacing, 3.048);
        for (int row = 0; row < shape.grid.side; ++row) {
            for (int column = 0; column < shape.grid.side; ++column) {
                const double radius = (shape.grid.point(column, row) - centre).length();
                const double steps = std::clamp(std::min(300 - radius, radius - 80) / step, -127.0, 127.0);
                ASSERT_NEAR(shape.steps[shape.grid.index(column, row)], steps, 0.65) << column << ' ' << row;
            }
        }
    }
}

TEST(LakeShape, FitsAnyLakeInItsGrid) {
    for (const double half : {0.0, 0.5, 771.0, 772.0, 1e5}) {
        for (const double units : {1.0, 70.0}) {
            const LakeShape shape(square(half * units, 0), units);
            EXPECT_LE(shape.grid.side, LakeShape::maxSide);
            EXPECT_DOUBLE_EQ(shape.margin, 3.048 * units);
            const double needed = half * units + shape.margin + shape.grid.spacing - 1e-6;
            EXPECT_TRUE(shape.grid.area().contains(core::Rect{}.grown(needed))) << half;
            EXPECT_DOUBLE_EQ(shape.inside({1e12, 0}), -127 * shape.grid.spacing / 8);
        }
    }
}

TEST(Waters, ALakeGoesOnForItsMargin) {
    const Waters waters({.lakes = {square(50, 12)}});
    EXPECT_EQ(waters.at({0, 0}).value().level, 12);
    EXPECT_EQ(waters.at({52.7, 10}).value().kind, Kind::Lake);
    EXPECT_FALSE(waters.at({53.4, 10}));
    EXPECT_FALSE(waters.isEmpty());
    EXPECT_TRUE(Waters({}).isEmpty());
}

TEST(Waters, ARiverHasTheLevelAndFlowOfItsNearestPoint) {
    const Waters waters({.rivers = {{"bend", {{0, 0, 30}, {0, 0, 30}, {100, 0, 20}, {100, 100, 0}}, 20, 2}}});
    const StillWater upper = waters.at({25, 12.9}).value();
    EXPECT_EQ(upper.kind, Kind::River);
    EXPECT_DOUBLE_EQ(upper.level, 27.5);
    EXPECT_EQ(upper.flow, osg::Vec2d(2, 0));
    const StillWater lower = waters.at({95, 10}).value();
    EXPECT_DOUBLE_EQ(lower.level, 18);
    EXPECT_EQ(lower.flow, osg::Vec2d(0, 2));
    EXPECT_EQ(waters.at({-5, 0}).value().flow, osg::Vec2d(2, 0));
    EXPECT_FALSE(waters.at({25, 13.1}));
    EXPECT_FALSE(waters.at({110, -10}));
}

TEST(Waters, TheHighestWaterWins) {
    const Waters waters(
        {.seaLevel = 1, .lakes = {square(50, 5)}, .rivers = {{"", {{-100, 0, 15}, {100, 0, -5}}, 10, 1}}});
    EXPECT_EQ(waters.at({-20, 0}).value().kind, Kind::River);
    EXPECT_EQ(waters.at({20, 0}).value().kind, Kind::Lake);
    EXPECT_EQ(waters.at({90, 0}).value().kind, Kind::Sea);
}

TEST(Waters, AGridAgreesWithItsPoints) {
    WorldInfo world;
    for (int i = 0; i < 30; ++i) {
        world.lakes.push_back({"", 10.0 * (i % 4), {circle({i * 170.0 - 2500, i % 5 * 90.0}, 30.0 + 7 * i, 9)}});
        River river{"", {}, 5.0 + 9 * i, 1};
        for (int k = 0; k < 60; ++k) river.line.emplace_back(i * 150 - 2200 + 90 * std::sin(k), k * 40 - 1200, 60 - k);
        world.rivers.push_back(river);
    }
    const Waters waters(world);
    for (const double spacing : {2.0, 16.0, 512.0}) {
        const core::Grid grid{osg::Vec2d(-128, -128) * spacing, spacing, 257};
        const auto over = waters.over(grid);
        int wet = 0;
        for (int row = 0; row < grid.side; ++row) {
            for (int column = 0; column < grid.side; ++column) {
                const auto one = waters.at(grid.point(column, row));
                const auto& other = over.at(grid.index(column, row));
                ASSERT_EQ(one.has_value(), other.has_value());
                if (!one) continue;
                ASSERT_TRUE(one->kind == other->kind && one->level == other->level && one->flow == other->flow);
                ++wet;
            }
        }
        EXPECT_GT(wet, 10);
    }
}

TEST(Waters, RefusesWhatHasNoShape) {
    const double nan = std::nan("");
    for (const Lake& lake : {Lake{}, square(nan, 0), square(HUGE_VAL, 0), square(5, nan), Lake{"", 0, {{{0, 0}}}}})
        EXPECT_THROW(Waters({.lakes = {lake}}), std::invalid_argument);
    const std::vector<osg::Vec3d> line{{0, 0, 1}, {9, 0, 0}};
    for (const River& river : {River{"", {}, 5, 1}, River{"", line, 0, 1}, River{"", line, 5, nan},
                               River{"", {{0, 0, 0}, {1, 1, nan}}, 5, 1}}) {
        EXPECT_THROW(Waters({.rivers = {river}}), std::invalid_argument);
    }
}

}  // namespace
}  // namespace farshore::world
