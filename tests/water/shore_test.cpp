#include "components/water/shore.hpp"

#include <gtest/gtest.h>

#include "components/core/random.hpp"
#include "components/water/contact.hpp"
#include "components/water/distances.hpp"
#include "components/water/surface.hpp"
#include "components/world/editableworld.hpp"
#include "tests/scene/worlds.hpp"

namespace farshore::water {
namespace {

std::shared_ptr<test::World> seaOver(std::function<double(double, double)> height) {
    auto world = std::make_shared<test::World>();
    world->height = std::move(height);
    world->facts.seaLevel = 0;
    return world;
}

/// A cone whose waterline is 100 m from the origin.
double island(double x, double y) {
    return (100 - std::hypot(x, y)) / 10;
}

TEST(Distances, ToDryPointsAreThoseOfASearchOfThemAll) {
    core::Random random(3);
    constexpr int side = 24;
    constexpr int reach = 7;
    for (const float dryShare : {0.0F, 0.004F, 0.05F, 0.9F}) {
        std::vector<float> depths(1UZ * side * side);
        for (float& depth : depths) depth = random.unit() < dryShare ? 0 : 1;
        const std::vector<float> distances = distancesToDry(depths, side, reach);
        for (int i = 0; i < side * side; ++i) {
            double nearest = reach;
            for (int k = 0; k < side * side; ++k) {
                if (depths[k] == 0) nearest = std::min(nearest, std::hypot(i % side - k % side, i / side - k / side));
            }
            ASSERT_NEAR(distances[i], nearest, 1e-4);
        }
    }
}

TEST(Shore, GivesDepthAndDistanceRoundAnIsland) {
    const auto world = seaOver(island);
    const Shore shore(world, world::Waters(world->facts), 300);
    for (const double out : {3.0, 40.0, 250.0}) {
        const Sounding sounding = shore.at(osg::Vec2d(-0.6, 0.8) * (100 + out));
        EXPECT_NEAR(sounding.depth, out / 10, 0.01);
        EXPECT_NEAR(sounding.fromShore, out, 5);
        EXPECT_NEAR(sounding.fromWaterline, std::min(out, Sounding::furthestWaterline), 0.3);
    }
    EXPECT_EQ(shore.at({0, 50}).depth, 0);
    EXPECT_GE(shore.at({900, 0}).fromShore, 300);
}

TEST(Shore, APointsAnswerDoesNotDependOnTheGridThatItIsIn) {
    const auto world = seaOver([](double x, double y) { return 4 * std::sin(x / 47) * std::cos(y / 71) - 3; });
    for (const double reach : {1.0, 121.92, 777.24}) {
        const Shore shore(world, world::Waters(world->facts), reach);
        const core::Grid window{{-192, -192}, 2, 257};
        const core::Grid cell{{-128, 128}, 2, 65};
        const std::vector<std::uint32_t> whole = shore.measure(window);
        const std::vector<std::uint32_t> part = shore.measure(cell);
        for (int i = 0; i < 65 * 65; ++i) ASSERT_EQ(part[i], whole[window.index(32 + i % 65, 160 + i / 65)]);
    }
}

TEST(Surface, TroughsStayAboveTheBedOfAGentleBeachAndOfACliff) {
    settings::Settings settings;
    settings.water = {.waveHeight = 3, .waveLength = 30, .autoMeasure = false};
    for (const double slope : {1.0 / 20, 3.0}) {
        const Surface surface(seaOver([slope](double x, double) { return -x * slope; }), settings);
        double lowest = 0;
        for (int i = 1; i < 40'000; ++i) {
            const double x = i % 400 * 0.5 + 0.01;
            const double height = surface.heightAt(x, i * 0.37 / 100, i * 0.11).value_or(-HUGE_VAL);
            ASSERT_GT(height, -x * slope);
            lowest = std::min(lowest, height);
        }
        EXPECT_LT(lowest, -1.5);
    }
}

TEST(Surface, APondIsCalmARiverIsFlatAndDryLandHasNone) {
    const auto world = seaOver([](double x, double) { return x > 1000 ? -50 : 5; });
    world->facts.seaLevel = std::nullopt;
    world->facts.lakes = {{"pond", 20, {{{-10, -10}, {10, -10}, {10, 10}, {-10, 10}}}},
                          {"sea", 0, {{{1000, -900}, {3000, -900}, {3000, 900}, {1000, 900}}}}};
    world->facts.rivers = {{"river", {{-500, 0, 12}, {-500, 100, 10}}, 20, 1}};
    const Surface surface(world, {});
    const auto highestAt = [&](double x, double y) {
        double highest = -HUGE_VAL;
        for (int i = 0; i < 20'000; ++i) highest = std::max(highest, surface.heightAt(x, y, i * 0.7).value_or(highest));
        return highest;
    };
    const double open = highestAt(2000, 0);
    EXPECT_NEAR(open, 0.675 * 0.9144, 0.06);
    EXPECT_NEAR(highestAt(0, 0) - 20, 0.28 * open, 0.05 * open);
    EXPECT_NEAR(highestAt(-500, 50), 11, 1e-6);
    EXPECT_EQ(surface.normalAt(-500, 50, 1), osg::Vec3d(0, 0, 1));
    EXPECT_EQ(surface.heightAt(500, 0, 0), std::nullopt);
    EXPECT_EQ(surface.heightAt(NAN, 0, 0), std::nullopt);
}

TEST(Surface, InOtherUnitsItIsTheSameWaterAndItsNormalIsSquareToIt) {
    const auto metres = seaOver([](double, double) { return -90; });
    const auto units = seaOver([](double, double) { return -90 * 70; });
    units->facts.unitsPerMetre = 70;
    units->facts.cellSize = 8192;
    const Surface plain(metres, {});
    const Surface scaled(units, {});
    const auto height = [&](double x) { return scaled.heightAt(x, 70 * 9, 4).value_or(NAN); };
    EXPECT_NEAR(height(70 * 31), 70 * plain.heightAt(31, 9, 4).value_or(NAN), 1e-6);
    EXPECT_NEAR(scaled.normalAt(70 * 31, 70 * 9, 4) * osg::Vec3d(2, 0, height(70 * 31 + 1) - height(70 * 31 - 1)), 0,
                1e-7);
}

TEST(Surface, OneThatIsHeldFollowsEditsOfTheGround) {
    const auto world = std::make_shared<world::EditableWorld>(seaOver([](double, double) { return -9; }));
    const Surface surface(world, {});
    EXPECT_GT(std::abs(surface.heightAt(0, 0, 3).value_or(0)), 0.05);
    world->apply({.radius = 30, .height = 20});
    EXPECT_EQ(surface.heightAt(0, 0, 3), 0);
}

TEST(Contacts, HoldTheDistanceToWhereAnObjectMeetsTheWater) {
    const auto world = seaOver([](double, double) { return -9; });
    world->addModel({test::box({}, {}, {2, 2, 2})});
    const core::Rect square{{0, 0}, {512, 512}};
    const auto capture = [&](double z) {
        const std::vector<world::Object> objects{{.position = {64, 100, z}}};
        return captureContacts(square, objects, *world, world::Waters(world->facts));
    };
    EXPECT_TRUE(capture(2.1).empty());
    EXPECT_TRUE(capture(-2.1).empty());

    const std::vector<std::uint32_t> words = capture(1);
    const auto metresAt = [&](int x, int y) {
        const std::uint32_t start = words.at(y / 8 * Contacts::blocks + x / 8);
        const int index = y % 8 * 4 * (Contacts::intervals + 1) + x % 8 * 4;
        return start == 0 ? 4 : (words.at(start + index / 4) >> index % 4 * 8 & 255) / 255.0 * 4;
    };
    EXPECT_NEAR(metresAt(62, 100), 0, 0.02);
    EXPECT_NEAR(metresAt(67, 101), 1, 0.02);
    EXPECT_NEAR(metresAt(60, 96), std::sqrt(8), 0.02);
    EXPECT_EQ(metresAt(300, 300), 4);
}

}  // namespace
}  // namespace farshore::water
