#include <latch>
#include <thread>

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <gtest/gtest.h>
#include <osg/io_utils>

#include "components/physics/buoyancy.hpp"
#include "components/water/surface.hpp"
#include "tests/physics/game.hpp"

namespace farshore::physics {
namespace {

using osg::Vec2d;
using osg::Vec3d;

class Paging : public testing::Test, protected Game {
protected:
    void stepWithoutWaiting(int steps) {
        for (; steps > 0; --steps) {
            collision->update();
            dynamics.stepSimulation(tick, 0);
        }
    }
};

void makeHillsWithTables(test::FormulaWorld& source) {
    source.height = [](const Vec2d& at) { return static_cast<float>(3 * std::sin(at.x() / 9) * std::cos(at.y() / 7)); };
    source.models = {table()};
    core::Random random(1);
    for (world::ObjectId id = 1; id <= 200; ++id)
        source.objects.push_back({id, 0, {random.between(-70, 70), random.between(-70, 70), 0}, {}, 3});
}

TEST_F(Paging, FollowsBodiesThatAreFarApart) {
    start();
    const btRigidBody& first = addBall({32, 32, 1});
    btRigidBody& second = addBall({5000, -3000, 1});
    run(2);
    EXPECT_NEAR(placeOf(first).z(), 0.5, 0.01);
    EXPECT_NEAR(placeOf(second).z(), 0.5, 0.01);
    EXPECT_EQ(under(2500, -1500), -1);
    dynamics.removeRigidBody(&second);
    collision->update();
    EXPECT_EQ(under(5000, -3000), -1);
    EXPECT_EQ(under(32, 32), 0);
    collision.reset();
    EXPECT_EQ(dynamics.getNumCollisionObjects(), 1);
}

TEST_F(Paging, MemoryFollowsTheBodyAndNotItsJourney) {
    source->models = {table()};
    for (world::ObjectId id = 1; id <= 300; ++id) source->objects.push_back({id, 0, {64.0 * id, 10, 0}});
    start();
    btRigidBody& ball = addBall({});
    for (int stage = 1; stage < 300; ++stage) {
        teleport(ball, {64.0 * stage, 0, 1});
        collision->load();
        ASSERT_EQ(under(64.0 * stage, 10), stage);
        ASSERT_LE(statics(), 4 + 3);
    }
}

TEST_F(Paging, ABodyThatWandersOverAnEdgeHasNothingBuiltTwice) {
    start();
    btRigidBody& ball = addBall({});
    const auto wander = [&] {
        for (const double x : {28, 36}) {
            teleport(ball, {x, 0, 1});
            collision->load();
        }
    };
    wander();
    const int reads = source->reads;
    wander();
    EXPECT_EQ(source->reads, reads);
}

TEST_F(Paging, ABodyIsHeldUntilItsGroundIsThereAndThenGoesOn) {
    start({.workers = 0});
    btRigidBody& ball = addBall({0, 0, 2});
    ball.setActivationState(DISABLE_DEACTIVATION);
    ball.setLinearVelocity({3, 0, 0});
    stepWithoutWaiting(60);
    EXPECT_EQ(placeOf(ball), Vec3d(0, 0, 2));
    EXPECT_EQ(source->reads, 0);
    run(0.5);
    EXPECT_NEAR(placeOf(ball).x(), 1.5, 0.001);
    EXPECT_EQ(ball.getActivationState(), DISABLE_DEACTIVATION);
}

TEST_F(Paging, AFastBodyStopsShortOfTheLastGround) {
    start({.workers = 0, .friction = 0});
    btRigidBody& ball = addBall({0, 0, 0.5});
    collision->load();
    ball.setLinearVelocity({100, 0, 0});
    stepWithoutWaiting(120);
    EXPECT_GT(placeOf(ball).x(), 20);
    EXPECT_NEAR(placeOf(ball).z(), 0.5, 0.01);
    EXPECT_EQ(under(placeOf(ball).x(), 0), 0);
    collision.reset();
    EXPECT_TRUE(ball.isActive());
}

TEST_F(Paging, ACharacterIsHeldTooAndCanBeTeleported) {
    start({.workers = 0});
    btCapsuleShapeZ capsule(0.3F, 1.2F);
    btPairCachingGhostObject ghost;
    btGhostPairCallback pairs;
    broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(&pairs);
    ghost.setCollisionShape(&capsule);
    ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    btKinematicCharacterController walker(&ghost, &capsule, 0.3F, {0, 0, 1});
    ghost.setWorldTransform(btTransform(btMatrix3x3::getIdentity(), {5, 5, 1}));
    dynamics.addCollisionObject(&ghost, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
    dynamics.addAction(&walker);
    stepWithoutWaiting(60);
    walker.warp({900, 5, 1});
    stepWithoutWaiting(60);
    run(1);
    EXPECT_LT((placeOf(ghost) - Vec3d(900, 5, 0.9)).length(), 0.06) << placeOf(ghost);
    dynamics.removeAction(&walker);
    dynamics.removeCollisionObject(&ghost);
    broadphase.getOverlappingPairCache()->setInternalGhostPairCallback(nullptr);
}

TEST_F(Paging, UpdateDoesNotWaitForASlowSource) {
    std::latch gate(1);
    source->height = [&](const Vec2d&) { return gate.wait(), 0.0F; };
    start();
    const btRigidBody& ball = addBall({0, 0, 2});
    while (source->reads == 0) stepWithoutWaiting(1);
    stepWithoutWaiting(10);
    EXPECT_EQ(statics(), 0);
    gate.count_down();
    while (!collision->isReady(core::Rect().grown(30))) {
        std::this_thread::yield();
        collision->update();
    }
    stepWithoutWaiting(120);
    EXPECT_NEAR(placeOf(ball).z(), 0.5, 0.01);
}

TEST_F(Paging, GroundThatCannotBeReadHoldsBodiesUntilItCan) {
    source->height = [](const Vec2d&) -> float { throw std::runtime_error("no disk"); };
    start();
    const btRigidBody& ball = addBall({0, 0, 2});
    run(1);
    EXPECT_EQ(placeOf(ball).z(), 2);
    EXPECT_EQ(warnings.size(), 1U);
    source->height = [](const Vec2d&) { return 0.0F; };
    collision->invalidate(core::Rect().grown(100));
    run(2);
    EXPECT_NEAR(placeOf(ball).z(), 0.5, 0.01);
}

TEST_F(Paging, RefusesNonsense) {
    EXPECT_THROW(start({.unitsPerMetre = 0}), std::invalid_argument);
    EXPECT_THROW(start({.reachMetres = NAN}), std::invalid_argument);
    start();
    EXPECT_THROW(std::ignore = collision->preload(core::Rect().grown(1e6)), std::invalid_argument);
    EXPECT_THROW(collision->moveOrigin({NAN, 0, 0}), std::invalid_argument);
    teleport(addBall({}), {NAN, 0, 0});
    collision->load();
    EXPECT_EQ(statics(), 0);
}

TEST(Workers, OneGivesTheSameResultAsEight) {
    const auto play = [](int workers) {
        Game game;
        makeHillsWithTables(*game.source);
        game.start({.workers = workers});
        core::Random random(2);
        for (int i = 0; i < 30; ++i) {
            game.addBall({random.between(-20, 20), random.between(-20, 20), 6})
                .setLinearVelocity({random.between(-15, 15), random.between(-15, 15), 0});
        }
        game.run(4);
        std::vector<Vec3d> places;
        for (const btRigidBody& ball : game.bodies) places.push_back(game.placeOf(ball));
        return places;
    };
    EXPECT_EQ(play(1), play(8));
}

TEST(Workers, MayBeBusyWhenCollisionIsDestroyed) {
    Game game;
    makeHillsWithTables(*game.source);
    for (int round = 0; round < 20; ++round) {
        game.start({.workers = 4});
        game.kept = game.collision->preload(core::Rect().grown(500));
        game.collision->place({.id = 999});
        const int before = game.source->reads;
        while (game.source->reads <= before + round) game.collision->update();
        game.collision.reset();
        ASSERT_EQ(game.dynamics.getNumCollisionObjects(), 0);
        ASSERT_EQ(game.source.use_count(), 1);
    }
}

TEST(Workers, ThatAreStuckInTheSourceOutliveCollisionAndBuoyancyAndAreNotHeardFromAgain) {
    using namespace std::chrono_literals;
    struct Gate {
        std::latch reached{2};
        std::latch open{1};
    };
    const auto gate = std::make_shared<Gate>();
    Game game;
    game.source->about.seaLevel = 0;
    game.source->height = [gate](const Vec2d&) -> float {
        thread_local bool hasReached = false;
        if (!std::exchange(hasReached, true)) gate->reached.count_down();
        gate->open.wait();
        throw std::runtime_error("the disk is back, and bad");
    };
    game.start({.workers = 1});
    {
        Buoyancy buoyancy(*game.collision, water::Surface(game.source, {}));
        buoyancy.add(game.addBall({0, 0, 20}));
        buoyancy.update(0);
        game.collision->update();
        gate->reached.wait();
    }
    game.collision.reset();
    const std::weak_ptr source = std::exchange(game.source, nullptr);
    EXPECT_FALSE(source.expired());
    gate->open.count_down();
    while (!source.expired()) std::this_thread::sleep_for(1ms);
    EXPECT_EQ(game.warnings, std::vector<std::string>());
}

}  // namespace
}  // namespace farshore::physics
