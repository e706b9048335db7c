#include <algorithm>
#include <array>
#include <cmath>

#include <gtest/gtest.h>

#include "components/core/csv.hpp"
#include "components/core/files.hpp"
#include "components/sources/procedural/builtin.hpp"
#include "components/sources/procedural/erosion.hpp"

namespace farshore::sources::procedural {
namespace {

std::vector<float> read(const HeightField& field, const core::Grid& grid) {
    std::vector<float> heights(grid.count());
    field.read(grid, heights);
    return heights;
}

double slopeAt(const HeightField& field, const osg::Vec2d& point, double reach) {
    const auto rise = [&](const osg::Vec2d& step) { return field.at(point + step) - field.at(point - step); };
    return std::hypot(rise({reach, 0}), rise({0, reach})) / (2 * reach);
}

/// A round island of one steepness, 1000 m in radius, on a grid of 20 m.
Uplift roundIsland(float resistance) {
    Uplift uplift{2560, Field(128), Field(128, resistance), Field(128)};
    forEachPoint(128, [&](int x, int y) { uplift.steepness(x, y) = std::hypot(x - 64, y - 64) < 50 ? 0.5F : 0; });
    return uplift;
}

TEST(Erosion, RockThatResistsTheRiversMakesARoundCone) {
    const Field heights = erode(roundIsland(1)).heights;
    forEachPoint(128, [&](int x, int y) {
        ASSERT_NEAR(heights(x, y), std::max(0.0, 0.5 * (1000 - 20 * std::hypot(x - 64, y - 64))), 10);
    });
}

TEST(Erosion, AllTheRainReachesTheSea) {
    const Uplift uplift = roundIsland(0);
    const Field catchments = erode(uplift).catchments;
    double drained = 0;
    forEachPoint(128, [&](int x, int y) { drained += uplift.steepness(x, y) == 0 ? catchments(x, y) : 0; });
    EXPECT_NEAR(drained, 2560.0 * 2560, 2560.0 * 2560 / 1000);
}

TEST(Island, IsTheSameEachTimeAndByPointOrByGrid) {
    const core::Grid grid{{-4200.5, -4300.25}, 67.3, 129};
    const std::vector<float> heights = read(*makeIsland(), grid);
    const auto again = makeIsland();
    forEachPoint(grid.side, [&](int x, int y) { ASSERT_EQ(heights[grid.index(x, y)], again->at(grid.point(x, y))); });
}

TEST(Island, StaysWithinItsExtentAndEndsInAFlatFloor) {
    const auto island = makeIsland();
    const HeightField::Extent& extent = island->extent();
    const core::Grid grid{{-4500, -4500}, 15, 601};
    const std::vector<float> heights = read(*island, grid);
    EXPECT_EQ(std::ranges::min(heights), extent.lowest);
    EXPECT_LE(std::ranges::max(heights), extent.highest);
    EXPECT_GT(std::ranges::max(heights), 0.95 * extent.highest);
    forEachPoint(grid.side, [&](int x, int y) {
        if (extent.area.grown(-100).contains(grid.point(x, y))) return;
        ASSERT_EQ(heights[grid.index(x, y)], -60);
    });
    EXPECT_EQ(island->at({1e12, -1e12}), -60);
}

TEST(Island, HasCliffsButNoSteps) {
    const auto island = makeIsland();
    double steepest = 0;
    for (double y = -3000; y <= 3000; y += 300) {
        for (double x = -4200; x < 4200; x += 0.5) {
            steepest = std::max<double>(steepest, std::abs(island->at({x + 0.5, y}) - island->at({x, y})) / 0.5);
        }
    }
    EXPECT_GT(steepest, 2);
    EXPECT_LT(steepest, 20);
}

TEST(Village, HousesAndLampsStandOnDryGentleGroundOffTheLanesAndBoatsFloat) {
    const auto island = makeIsland();
    const auto lanes = makeMask("lanes");
    const auto clearing = makeMask("clearing");
    const std::array<core::CsvColumn, 7> columns{
        {{"model"}, {"x"}, {"y"}, {"z"}, {"heading"}, {"scale"}, {"contact_foam"}}};
    core::CsvReader rows(core::embeddedFile("worlds/village.csv").value(), "village.csv", columns, {});
    int standing = 0;
    int lamps = 0;
    while (rows.next()) {
        SCOPED_TRACE(rows.place().text());
        const std::string_view model = rows.text(0).substr(std::string_view("builtin:").size());
        const osg::Vec2d point(rows.number(1), rows.number(2));
        EXPECT_EQ(std::ranges::count(modelNames(), model), 1);
        if (model.ends_with("boat")) {
            EXPECT_LT(island->at(point), -0.8);
        } else if (model == "lantern" || model == "torch") {
            const bool onJetty = std::abs(point.x() - 165) < 2 && point.y() < -1524 && point.y() > -1586;
            EXPECT_EQ(rows.text(3).empty(), !onJetty);
            EXPECT_EQ(island->at(point) > 1.75, !onJetty);
            EXPECT_LT(lanes->at(point, 0), 0.5);
            ++lamps;
        } else if (model != "jetty") {
            EXPECT_GT(island->at(point), 2.5);
            EXPECT_LT(slopeAt(*island, point, 6), 0.3);
            EXPECT_EQ(lanes->at(point, 0), 0);
            EXPECT_GT(clearing->at(point, 0), 0.5);
            ++standing;
        }
    }
    EXPECT_GT(standing, 50);
    EXPECT_GE(lamps, 12);
}

TEST(Masks, ALaneCoversAsMuchGroundFromFarAsFromNear) {
    const auto lanes = makeMask("lanes");
    const auto widthAcrossOneLane = [&](double footprint) {
        double width = 0;
        for (double y = -1600; y < -1520; y += 0.25) width += lanes->at({-45, y}, footprint) * 0.25;
        return width;
    };
    EXPECT_GT(widthAcrossOneLane(0), 3);
    EXPECT_NEAR(widthAcrossOneLane(16), widthAcrossOneLane(0), 0.2);
}

}  // namespace
}  // namespace farshore::sources::procedural
