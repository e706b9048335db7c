#include <gtest/gtest.h>

#include "components/world/editableworld.hpp"
#include "components/world/queries.hpp"
#include "tests/physics/game.hpp"

namespace farshore::physics {
namespace {

using osg::Vec2d;
using osg::Vec3d;
using enum world::GroundEdit::Kind;

/// The parameter is how far east and north of the origin it all happens. It is a corner of four tiles.
class Edited : public testing::TestWithParam<double>, protected Game {
protected:
    Edited() {
        collision.emplace(ground, dynamics, CollisionOptions{.origin = at(0, 0, 0)});
        dynamics.setGravity({0, 0, -9.81F});
    }

    static Vec2d at(double x, double y) { return {GetParam() + x, GetParam() + y}; }
    static Vec3d at(double x, double y, double z) { return {at(x, y), z}; }

    std::shared_ptr<world::EditableWorld> ground = std::make_shared<world::EditableWorld>(source);
};

TEST_P(Edited, BallsRestOnRaisedGroundAndFallThroughAHole) {
    const btRigidBody& lifted = addBall(at(1, 1, 0.5));
    const btRigidBody& undermined = addBall(at(21, 1, 0.5));
    const btRigidBody& onTheBrink = addBall(at(24.1, 1, 0.5));
    run(3);
    ASSERT_FALSE(undermined.isActive());
    ground->apply({Raise, at(0, 0), 10, 3});
    ground->apply({Cut, at(21, 1), 2.1});
    EXPECT_FALSE(collision->isReady({at(0, 0), at(1, 1)}));
    const btRigidBody& onTop = addBall(at(-1, -1, 6));
    const btRigidBody& dropped = addBall(at(21, -1, 6));
    run(3);
    EXPECT_LT((placeOf(lifted) - at(1, 1, 3.5)).length(), 0.01);
    EXPECT_LT((placeOf(onTop) - at(-1, -1, 3.5)).length(), 0.01);
    EXPECT_LT((placeOf(onTheBrink) - at(24.1, 1, 0.5)).length(), 0.01);
    EXPECT_LT(placeOf(undermined).z(), -20);
    EXPECT_LT(placeOf(dropped).z(), -20);
}

TEST_P(Edited, ABallRollsOverTheEdgeOfAHole) {
    ground->apply({Cut, at(0, 0), 6});
    btRigidBody& ball = addBall(at(-8, 1, 0.5));
    ball.setLinearVelocity({2, 0, 0});
    run(4);
    EXPECT_LT(placeOf(ball).z(), -10);
}

TEST_P(Edited, RaysAndQueriesAgreeOnHeightsAndHoles) {
    const world::Queries queries(ground);
    loadRound(at(0, 0, 0), 30);
    ASSERT_EQ(queries.heightAt(at(0, 0)), 0);
    ASSERT_FALSE(queries.isHoleAt(at(1, 1)));
    ground->apply({Raise, at(3, 0), 12, 4});
    ground->apply({Cut, at(0, 0), 8});
    ground->apply({Fill, at(-3, 3), 1});
    collision->load();
    EXPECT_EQ(queries.heightAt(at(0, 0)), 4);
    core::Random random(1);
    for (int i = 0; i < 2000; ++i) {
        const Vec2d near{random.between(-12, 12), random.between(-12, 12)};
        const Vec2d middle(2 * std::floor(near.x() / 2) + 1, 2 * std::floor(near.y() / 2) + 1);
        const bool isHole = middle.length() < 8 && middle != Vec2d(-3, 3);
        const Vec2d point = at(near.x(), near.y());
        const std::optional<RayHit> hit = ray({point, 20}, {point, -20});
        ASSERT_EQ(queries.isHoleAt(point), isHole);
        ASSERT_EQ(hit.has_value(), !isHole);
        ASSERT_NEAR(hit ? hit->position.z() : queries.heightAt(point), queries.heightAt(point), 0.001);
    }
}

INSTANTIATE_TEST_SUITE_P(Metres, Edited, testing::Values(0, 50048));

}  // namespace
}  // namespace farshore::physics
