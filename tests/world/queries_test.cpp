#include "components/world/queries.hpp"

#include <thread>
#include <utility>

#include <gtest/gtest.h>

#include "components/world/pick.hpp"
#include "tests/support/formulaworld.hpp"

namespace farshore::world {
namespace {

using osg::Vec2d;

class GroundQueries : public testing::Test {
protected:
    std::shared_ptr<test::FormulaWorld> source = std::make_shared<test::FormulaWorld>();
    Queries queries{source};
};

TEST_F(GroundQueries, FollowTheTrianglesAndNotTheSource) {
    source->height = [](const Vec2d& point) { return point == Vec2d(-2, 4) ? 8.0F : 0.0F; };
    EXPECT_EQ(queries.heightAt({-2, 4}), 8);
    EXPECT_EQ(queries.heightAt({-3, 3}), 4);
    EXPECT_EQ(queries.heightAt({-3.5, 3}), 2);
    EXPECT_EQ(queries.heightAt({-1, 3}), 0);
    EXPECT_LT((queries.normalAt({-3.5, 3}) - osg::Vec3d(-4, 0, 1) / std::sqrt(17)).length(), 1e-12);
    EXPECT_LT((queries.normalAt({-3, 2.5}) - osg::Vec3d(0, -4, 1) / std::sqrt(17)).length(), 1e-12);
}

TEST_F(GroundQueries, AgreeWithPickOnSaddles) {
    source->makeSaddles();
    core::Random random(1);
    for (int i = 0; i < 1000; ++i) {
        const Vec2d point = Vec2d(random.between(-200, 200), random.between(-200, 200)) + Vec2d(5e4, -5e4) * (i % 2);
        const Hit hit = pick(*source, {}, {point, 400}, {point, 0}).value();
        ASSERT_NEAR(queries.heightAt(point), hit.position.z(), 1e-6);
        ASSERT_LT((queries.normalAt(point) - hit.normal).length(), 1e-6);
    }
}

TEST_F(GroundQueries, TheStrongestLayerChangesWhereTheWeightsCross) {
    // From x = 0 to 2, the first falls from 155 to 0 and the last rises from 0 to 155. The middle one stays at 100.
    source->layers = {{3, [](const Vec2d& point) { return point.x() <= 0 ? 155 : 0; }},
                      {7, [](const Vec2d&) { return 100; }},
                      {1023, [](const Vec2d& point) { return point.x() <= 0 ? 0 : 155; }}};
    EXPECT_EQ(queries.layerAt({-50, 1}), 3);
    EXPECT_EQ(queries.layerAt({0.70, 1}), 3);
    EXPECT_EQ(queries.layerAt({0.72, 1}), 7);
    EXPECT_EQ(queries.layerAt({1.28, 1}), 7);
    EXPECT_EQ(queries.layerAt({1.30, 1}), 1023);
}

TEST_F(GroundQueries, InvalidateRereadsOnlyTheCellsThatItTouches) {
    source->layers = {{1, [](const Vec2d&) { return 255; }}};
    for (const double x : {-1, 1, 300}) EXPECT_EQ(queries.heightAt({x, 10}), 0);
    EXPECT_EQ(queries.layerAt({1, 10}), 1);
    source->height = [](const Vec2d& point) { return point == Vec2d(0, 10) ? 6.0F : 0.0F; };
    source->layers[0].first = 2;
    source->reads = 0;
    queries.invalidate({{0, 9}, {1, 11}});
    EXPECT_EQ(queries.heightAt({-1, 10}), 3);
    EXPECT_EQ(queries.heightAt({1, 10}), 3);
    EXPECT_EQ(queries.heightAt({300, 10}), 0);
    EXPECT_EQ(source->reads, 2);
    EXPECT_EQ(queries.layerAt({1, 10}), 2);
}

TEST_F(GroundQueries, ACellThatChangesWhileItIsReadIsNotKept) {
    float level = 1;
    source->height = [&](const Vec2d& point) {
        const float old = level;
        if (point == Vec2d(128, 128) && std::exchange(level, 2) == 1) queries.invalidate({{0, 0}, {128, 128}});
        return old;
    };
    EXPECT_EQ(queries.heightAt({5, 5}), 1);
    EXPECT_EQ(queries.heightAt({5, 5}), 2);
}

TEST_F(GroundQueries, KeepWhatIsInUseAndForgetTheRest) {
    for (int cell = 1; cell <= 1100; ++cell) {
        std::ignore = queries.heightAt({0, 0});
        std::ignore = queries.heightAt({128.0 * cell, 0});
    }
    EXPECT_EQ(source->reads, 1101);
    std::ignore = queries.heightAt({128, 0});
    EXPECT_EQ(source->reads, 1102);
}

TEST_F(GroundQueries, ThreadsGetExactAnswersWhileCellsComeAndGo) {
    source->height = [](const Vec2d& point) { return static_cast<float>(point.x() + 2 * point.y()); };
    std::atomic<int> wrong = 0;
    const auto ask = [&](int seed) {
        core::Random random(seed);
        for (int i = 0; i < 20000; ++i) {
            // Six cells that compete for four slots.
            const double cell = 16.0 * static_cast<double>(random.bits() % (i % 50 == 0 ? 6 : 3));
            const Vec2d point(128 * cell + random.between(0, 127), random.between(0, 127));
            wrong += std::abs(queries.heightAt(point) - point.x() - 2 * point.y()) > 1e-6;
            if (i % 1000 == 0) queries.invalidate({point, point});
        }
    };
    {
        std::vector<std::jthread> threads;
        for (int seed = 0; seed < 4; ++seed) threads.emplace_back(ask, seed);
    }
    EXPECT_EQ(wrong, 0);
}

TEST_F(GroundQueries, RefuseAPointThatIsNowhere) {
    EXPECT_THROW(std::ignore = queries.heightAt({NAN, 0}), std::invalid_argument);
    EXPECT_THROW(std::ignore = queries.normalAt({0, HUGE_VAL}), std::invalid_argument);
    EXPECT_THROW(std::ignore = queries.layerAt({1e30, 0}), std::invalid_argument);
    EXPECT_THROW(queries.invalidate({{NAN, 0}, {1, 1}}), std::invalid_argument);
}

}  // namespace
}  // namespace farshore::world
