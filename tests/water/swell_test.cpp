#include "components/water/swell.hpp"

#include <numbers>

#include <gtest/gtest.h>

#include "components/core/random.hpp"
#include "components/world/clock.hpp"
#include "tests/support/property.hpp"

namespace farshore::water {
namespace {

constexpr double turn = 2 * std::numbers::pi;

settings::Water rolling(double height, double length, double speed) {
    return {.waveHeight = height, .waveLength = length, .waveSpeed = speed};
}

double lengthOf(const Wave& wave) {
    return turn / wave.perMetre.length();
}

TEST(Swell, WaveHeightIsFourDeviationsAndTheHighestCrestIs135OverItsTrough) {
    const Swell swell(rolling(2, 12, 1), 0);
    core::Random random(1);
    constexpr int samples = 200'000;
    double squares = 0;
    double highest = 0;
    double lowest = 0;
    for (int i = 0; i < samples; ++i) {
        const double height = swell.heightAt({random.between(0, 5000), random.between(0, 5000)}, random.between(0, 99));
        squares += height * height;
        highest = std::max(highest, height);
        lowest = std::min(lowest, height);
    }
    EXPECT_NEAR(4 * std::sqrt(squares / samples), 2, 0.02);
    EXPECT_NEAR(highest - lowest, 1.35 * 2, 0.03);
    EXPECT_NEAR(swell.highestCrest(), highest, 0.02);
}

TEST(Swell, EachWaveRunsAtDeepWatersPaceTimesTheSpeed) {
    const Swell swell(rolling(1, 40, 0.7), 0);
    EXPECT_NEAR(lengthOf(swell.waves.front()), 40, 1e-9);
    EXPECT_NEAR(lengthOf(swell.waves.back()), 20, 1);
    for (const Wave& wave : swell.waves) {
        const double pace = std::sqrt(9.81 * lengthOf(wave) / turn) * 0.7;
        const osg::Vec2d carried = wave.perMetre * (3 * pace / wave.perMetre.length());
        EXPECT_NEAR(std::sin(wave.phaseAt(carried, 3)), 0, 1e-9);
        EXPECT_NEAR(std::cos(wave.phaseAt(carried, 3)), 1, 1e-9);
    }
}

TEST(Swell, TheDefaultOneDriftsThirtyUnitsASecondAndTwiceThatAtSixtyFrames) {
    const auto paceOf = [](const settings::Water& options) {
        const Wave longest = Swell(options, 0).waves.front();
        return longest.perSecond / longest.perMetre.length();
    };
    EXPECT_NEAR(paceOf({}), 30 * 0.3048, 0.01);
    EXPECT_NEAR(paceOf({.animationFps = 60}), 60 * 0.3048, 0.02);
}

TEST(Swell, ItRunsWithTheWindUnlessToldOtherwiseFromNorthTowardsEast) {
    const auto way = [](const Swell& swell) { return swell.waves.front().perMetre / (turn / 213.36); };
    EXPECT_LT((way(Swell({}, 90)) - osg::Vec2d(1, 0)).length(), 1e-9);
    EXPECT_LT((way(Swell({.waveDirectionRadians = 0}, 90)) - osg::Vec2d(0, 1)).length(), 1e-9);
}

TEST(Swell, TheSlopeIsTheHeightsGradient) {
    const Swell swell(rolling(1, 12, 1), 33);
    const osg::Vec2d point(1e6, -7);
    const auto rise = [&](const osg::Vec2d& step) {
        return (swell.heightAt(point + step * 1e-3, 604800) - swell.heightAt(point - step * 1e-3, 604800)) / 2e-3;
    };
    EXPECT_LT((swell.slopeAt(point, 604800) - osg::Vec2d(rise({1, 0}), rise({0, 1}))).length(), 1e-5);
}

RC_GTEST_PROP(Swell, AnyStaysWithinItsCrestAndIsSmoothInPlaceAndTimeHoweverFarAndLate, ()) {
    using test::pick;
    const double height = pick(0, 200) / 10.0;
    const Swell swell(rolling(height, pick(2, 500), pick(0, 30) / 10.0), pick(0, 359));
    const osg::Vec2d point = osg::Vec2d(pick(-1e8, 1e8), pick(-1e8, 1e8)) / 100;
    const double seconds = pick(0, 1e8) / 100.0;
    RC_ASSERT(std::abs(swell.heightAt(point, seconds)) <= swell.highestCrest());

    const osg::Vec2d step = osg::Vec2d(pick(-9, 9), pick(-9, 9)) * 1e-4;
    const double rise = swell.heightAt(point + step, seconds) - swell.heightAt(point - step, seconds);
    RC_ASSERT(std::abs(rise - swell.slopeAt(point, seconds) * step * 2) <= 1e-6 * height);
    double fastestRise = 0;
    for (const Wave& wave : swell.waves) fastestRise += wave.amplitude * wave.perSecond;
    RC_ASSERT(std::abs(swell.heightAt(point, seconds + 0.01) - swell.heightAt(point, seconds)) <= fastestRise * 0.0101);

    const double depth = pick(0, 1000) / 10.0;
    const double share = swell.shareAt(depth, pick(0, 1000));
    RC_ASSERT(share >= 0 && share <= 1);
    RC_ASSERT(share * swell.highestCrest() <= depth);  // A trough stays above the bed.
}

TEST(Swell, ItIsFullInTwiceItsHeightOfOpenWaterAndAFifthInEnclosed) {
    const Swell swell({.waveHeight = 1, .openReach = 100}, 0);
    EXPECT_EQ(swell.shareAt(2, 100), 1);
    EXPECT_EQ(swell.shareAt(0, 100), 0);
    EXPECT_NEAR(swell.shareAt(9, 0), 0.2, 1e-12);
    EXPECT_NEAR(swell.shareAt(9, 50), 0.6, 1e-12);
    EXPECT_NEAR(Swell({.enclosedCalm = 0.5}, 0).shareAt(9, 0), 0.6, 1e-12);
    EXPECT_EQ(Swell({.autoMeasure = false}, 0).shareAt(9, 0), 1);
}

TEST(Clock, PausesAndChangesSpeedWithoutAJump) {
    world::Clock clock;
    EXPECT_EQ(clock.at(5), 5);
    clock.setSpeed(0, 5);
    EXPECT_EQ(clock.at(9), 5);
    clock.setSpeed(3, 10);
    EXPECT_EQ(clock.at(12), 11);
}

}  // namespace
}  // namespace farshore::water
