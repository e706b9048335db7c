#include <gtest/gtest.h>
#include <osg/io_utils>

#include "components/core/tile.hpp"
#include "components/terrain/mesh.hpp"
#include "components/world/pick.hpp"
#include "components/world/queries.hpp"
#include "tests/physics/game.hpp"

namespace farshore::physics {
namespace {

using osg::Vec2d;
using osg::Vec3d;

struct Setting {
    const char* name;
    Vec2d metres;  ///< From the world's origin.
    double worldUnits = 1;
    double cellSize = 128;
    double bulletUnits = 1;
};

class Saddles : public testing::TestWithParam<Setting>, protected Game {
protected:
    void SetUp() override {
        source->about.unitsPerMetre = metre;
        source->about.cellSize = GetParam().cellSize;
        source->about.highest = 400 * metre;
        source->makeSaddles();
        start({.unitsPerMetre = GetParam().bulletUnits});
        loadRound({centre, 0}, 40 * spacing);
        collision->moveOrigin({centre + Vec2d(3.3, -7.7), 290 * metre});
    }

    double metre = GetParam().worldUnits;
    double spacing = GetParam().cellSize / world::cellIntervals;
    /// The corner of four cells.
    Vec2d centre = core::Tile::under(GetParam().metres * metre / GetParam().cellSize, 0).area(GetParam().cellSize).min;
};

TEST_P(Saddles, BulletTheHeightQueryAndTheFinestMeshAgreeWithinAMillimetre) {
    // A chunk 8 times finer has the finest mesh as its parent's surface, and so gives its height between the samples.
    constexpr int finer = 8;
    const core::Grid grid{centre - Vec2d(32, 32) * spacing, spacing / finer, 64 * finer + 1};
    const terrain::Mesh mesh = terrain::makeMesh(source->readHeights(grid), 64 * finer, 64, std::nullopt);
    const world::Queries queries(source);
    core::Random random(1);
    for (int i = 0; i < 10000; ++i) {
        const auto column = static_cast<int>(random.bits() % grid.side);
        const auto row = static_cast<int>(random.bits() % grid.side);
        const Vec2d point = grid.point(column, row);
        const std::optional<RayHit> hit = ray({point, 320 * metre}, {point, 280 * metre});
        ASSERT_TRUE(hit) << point;
        ASSERT_NEAR(hit->position.z(), mesh.heightAt(column, row, 1), 0.001 * metre) << point;
        ASSERT_NEAR(hit->position.z(), queries.heightAt(point), 0.001 * metre) << point;
        ASSERT_NEAR(queries.heightAt(point), mesh.heightAt(column, row, 1), 0.001 * metre) << point;
    }
}

TEST_P(Saddles, LongSlantingRaysMeetWhatPickMeets) {
    core::Random random(2);
    const auto somewhere = [&](double height) {
        return Vec3d(centre + Vec2d(random.between(-30, 30), random.between(-30, 30)) * spacing, height * metre);
    };
    for (int i = 0; i < 300; ++i) {
        const Vec3d from = somewhere(330);
        const Vec3d to = somewhere(280);
        const world::Hit expected = world::pick(*source, {}, from, to).value();
        const RayHit hit = ray(from, to).value();
        ASSERT_LT(std::abs((hit.position - expected.position) * expected.normal), 0.001 * metre);
        ASSERT_LT((hit.normal - expected.normal).length(), 0.001);
    }
}

INSTANTIATE_TEST_SUITE_P(, Saddles,
                         testing::Values(Setting{"AtTheOrigin"}, Setting{"FiftyKilometresOut", {-50000, 50000}},
                                         Setting{"InMorrowindsUnits", {50000, -50000}, 69.99125, 8192},
                                         Setting{"WithBulletInThemToo", {50000, 0}, 69.99125, 8192, 69.99125}),
                         [](const auto& each) { return each.param.name; });

class Ground : public testing::Test, protected Game {
protected:
    /// How far a body is thrown up from a plane, sliding over several tiles of it. It must keep its speed.
    double worstBump(std::unique_ptr<btCollisionShape> shape, double slope) {
        source->height = [slope](const Vec2d& point) { return static_cast<float>(slope * point.x()); };
        start({.friction = 0});
        const btVector3 normal = btVector3(static_cast<btScalar>(-slope), 0, 1).normalized();
        dynamics.setGravity(normal * -9.81F);
        btRigidBody& body = add(std::move(shape), {-20, -9, -20 * slope + 0.7}, 10);
        body.setActivationState(DISABLE_DEACTIVATION);
        run(3);
        body.setLinearVelocity(btVector3(12, 5, static_cast<btScalar>(12 * slope)));
        const auto height = [&] { return body.getWorldTransform().getOrigin().dot(normal); };
        const double atRest = height();
        double worst = 0;
        for (int step = 0; step < 480; ++step) {
            run(tick);
            worst = std::max(worst, height() - atRest);
        }
        EXPECT_NEAR(body.getLinearVelocity().x(), 12, 0.1);
        return worst;
    }
};

TEST_F(Ground, ABallCrossesFlatGroundWithoutABump) {
    EXPECT_LT(worstBump(std::make_unique<btSphereShape>(0.5F), 0), 0.002);
}

TEST_F(Ground, ABoxCrossesFlatGroundWithoutABump) {
    EXPECT_LT(worstBump(std::make_unique<btBoxShape>(btVector3(0.5F, 0.5F, 0.5F)), 0), 0.002);
}

TEST_F(Ground, ACompoundCrossesASlopeWithoutABump) {
    auto compound = std::make_unique<btCompoundShape>();
    shapes.push_back(std::make_unique<btBoxShape>(btVector3(0.5F, 0.5F, 0.3F)));
    compound->addChildShape(btTransform::getIdentity(), shapes.back().get());
    EXPECT_LT(worstBump(std::move(compound), 0.25), 0.002);
}

TEST_F(Ground, ABallRollsOffARidge) {
    source->height = [](const Vec2d& point) { return static_cast<float>(-std::abs(point.x())); };
    start();
    const btRigidBody& ball = addBall({0.05, 1, 0.5});
    run(3);
    const Vec3d place = placeOf(ball);
    EXPECT_GT(place.x(), 3);
    EXPECT_NEAR((place.x() + place.z()) / std::sqrt(2), 0.5, 0.02);
}

TEST_F(Ground, StopsAFastBallThatHasContinuousCollision) {
    start();
    btRigidBody& ball = addBall({3, 3, 51});
    ball.setCcdMotionThreshold(0.25F);
    ball.setCcdSweptSphereRadius(0.4F);
    ball.setLinearVelocity({0, 0, -200});
    run(3);
    EXPECT_NEAR(placeOf(ball).z(), 0.5, 0.01);
}

TEST_F(Ground, RaisedGroundLiftsSleepersAndCatchesWhatFalls) {
    start();
    const btRigidBody& sleeper = addBall({0, 0, 0.5});
    btRigidBody& inCave = addBall({5, 5, -20});
    inCave.setGravity({0, 0, 0});
    run(3);
    ASSERT_FALSE(sleeper.isActive());
    const core::Rect area = core::Rect().grown(10);
    source->height = [&](const Vec2d& point) { return area.contains(point) ? 3.0F : 0.0F; };
    collision->invalidate(area);
    EXPECT_FALSE(collision->isReady(area));
    const btRigidBody& dropped = addBall({-4, 3, 6});
    run(3);
    EXPECT_TRUE(collision->isReady(area));
    EXPECT_LT((placeOf(sleeper) - Vec3d(0, 0, 3.5)).length(), 0.01);
    EXPECT_LT((placeOf(dropped) - Vec3d(-4, 3, 3.5)).length(), 0.01);
    EXPECT_EQ(placeOf(inCave).z(), -20);
}

TEST_F(Ground, LoweredGroundWakesSleepers) {
    start();
    const btRigidBody& sleeper = addBall({20, 20, 0.5});
    run(3);
    collision->invalidate(core::Rect().grown(100));
    run(tick);
    ASSERT_FALSE(sleeper.isActive()) << "Nothing has changed yet.";
    source->height = [](const Vec2d&) { return -2.0F; };
    collision->invalidate(core::Rect().grown(HUGE_VAL));
    run(3);
    EXPECT_NEAR(placeOf(sleeper).z(), -1.5, 0.01);
}

TEST_F(Ground, MovingTheOriginMovesNothingInTheWorld) {
    start({.origin = {50000, 50000, 0}});
    const btRigidBody& crate = add(std::make_unique<btBoxShape>(btVector3(0.5F, 0.5F, 0.5F)), {50003, 50004, 0.5}, 10);
    btRigidBody& ball = addBall({50000, 50010, 0.5});
    ball.setActivationState(DISABLE_DEACTIVATION);
    ball.setFriction(0);
    run(3);
    const Vec3d before = placeOf(crate);
    ball.setLinearVelocity({2, 0, 0});
    collision->moveOrigin({50500, 49700, 40});
    EXPECT_LT(motions[0].m_graphicsWorldTrans.getOrigin().distance({-497, 304, -39.5F}), 0.01);
    crate.activate();
    run(1);
    EXPECT_LT((placeOf(crate) - before).length(), 0.001);
    EXPECT_LT((placeOf(ball) - Vec3d(50002, 50010, 0.5)).length(), 0.005);
}

}  // namespace
}  // namespace farshore::physics
