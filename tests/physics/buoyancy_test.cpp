#include "components/physics/buoyancy.hpp"

#include <numbers>

#include <gtest/gtest.h>

#include "components/water/conditions.hpp"
#include "components/water/surface.hpp"
#include "tests/physics/game.hpp"

namespace farshore::physics {
namespace {

using osg::Vec3d;

class Floating : public testing::Test, protected Game {
protected:
    Floating() { settings.water.waveHeight = 0; }

    void flood(const CollisionOptions& options = {}) {
        source->height = [metre = source->about.unitsPerMetre](const osg::Vec2d&) { return -10 * metre; };
        if (source->about.rivers.empty()) source->about.seaLevel = 0;
        start(options);
        surface.emplace(source, settings);
        buoyancy.emplace(*collision, *surface);
    }

    /// `size` is in metres, and `density` in kilograms a cubic metre.
    btRigidBody& addBox(const btVector3& size, btScalar density, const Vec3d& place, const FloatOptions& options = {}) {
        auto shape = std::make_unique<btBoxShape>(size * bulletUnits / 2);
        shape->setMargin(0.005F);
        btRigidBody& box = add(std::move(shape), place, size.x() * size.y() * size.z() * density);
        buoyancy->add(box, options);
        return box;
    }

    void sail(double seconds, int substeps = 1) {
        for (long step = std::lround(seconds / tick / substeps); step > 0; --step) {
            collision->load();
            buoyancy->update(clock);
            clock += dynamics.stepSimulation(tick * substeps, substeps + 1, tick) * static_cast<double>(tick);
        }
    }

    settings::Settings settings;
    btScalar bulletUnits = 1;
    double clock = 0;
    std::optional<water::Surface> surface;
    std::optional<Buoyancy> buoyancy;
};

TEST_F(Floating, ACrateSettlesAtTheDraughtThatItsDensityGives) {
    flood();
    const std::vector<btScalar> densities{5, 100, 400, 700, 950};
    for (const btScalar density : densities) addBox({1.5F, 1.5F, 0.6F}, density, {4.0 * bodies.size(), 0, 1});
    sail(25);
    for (std::size_t i = 0; i < densities.size(); ++i) {
        EXPECT_NEAR(0.3 - placeOf(bodies[i]).z(), 0.6 * densities[i] / 1000, 0.002) << densities[i];
        EXPECT_LT(bodies[i].getLinearVelocity().length(), 0.005) << densities[i];
    }
}

TEST_F(Floating, TheDraughtIsTheSameInOtherUnitsFarOutAndWithSubsteps) {
    source->about.unitsPerMetre = 70;
    source->about.cellSize = 8192;
    bulletUnits = 10;
    const Vec3d place(50000 * 70, 0, 70);
    flood({.origin = place, .unitsPerMetre = bulletUnits});
    const btRigidBody& crate = addBox({1.5F, 1.5F, 0.6F}, 400, place);
    sail(15, 6);
    EXPECT_NEAR(0.3 - placeOf(crate).z() / 70, 0.24, 0.002);
}

TEST_F(Floating, ABallOfHalfTheWatersDensityFloatsToItsMiddle) {
    flood();
    btRigidBody& ball = add(std::make_unique<btSphereShape>(0.5F), {0, 0, -3}, 500 * std::numbers::pi_v<float> / 6);
    buoyancy->add(ball);
    sail(20);
    EXPECT_NEAR(placeOf(ball).z(), 0, 0.01);
}

TEST_F(Floating, ACrateRidesTheSwell) {
    settings.water.waveHeight = 1.5;
    settings.water.waveLength = 40;
    flood();
    const btRigidBody& crate = addBox({1.5F, 1.5F, 0.6F}, 500, {0, 0, 1});
    sail(10);
    std::vector<double> heights;
    for (int i = 0; i < 100; ++i) {
        sail(0.2);
        const Vec3d place = placeOf(crate);
        ASSERT_NEAR(place.z(), surface->heightAt(place.x(), place.y(), clock).value(), 0.03);
        const btVector3 up = crate.getWorldTransform().getBasis().getColumn(2);
        ASSERT_LT((Vec3d(up.x(), up.y(), up.z()) - surface->normalAt(place.x(), place.y(), clock)).length(), 0.03);
        heights.push_back(place.z());
    }
    EXPECT_GT(std::ranges::max(heights) - std::ranges::min(heights), 0.5);
}

TEST_F(Floating, ABoatRightsItselfAndGlidesAlongItsKeel) {
    flood();
    btRigidBody& boat = addBox({2, 6, 1}, 200, {0, 0, 0.5}, {.drag = {1, 0.1, 1}});
    boat.setCenterOfMassTransform(btTransform(btQuaternion({0, 1, 0}, 0.7F), {0, 0, 0.5F}));
    sail(10);
    EXPECT_GT(boat.getWorldTransform().getBasis()[2].z(), 0.9999);
    boat.setLinearVelocity({2, 2, 0});
    sail(10);
    EXPECT_LT(std::abs(boat.getLinearVelocity().x()), 0.15);
    EXPECT_GT(boat.getLinearVelocity().y(), 1.2);
}

TEST_F(Floating, ARaftSinksByTheWeightOfItsLoad) {
    flood();
    const btRigidBody& raft = addBox({4, 4, 0.5F}, 300, {0, 0, 0.1});
    add(std::make_unique<btBoxShape>(btVector3(0.5F, 0.5F, 0.25F)), {0, 0, 0.6}, 1600);
    sail(15);
    EXPECT_NEAR(0.25 - placeOf(raft).z(), 0.15 + 0.1, 0.003);
}

TEST_F(Floating, WhatIsDenserSinksSlowlyAndSleeps) {
    flood();
    const btRigidBody& stone = addBox({1, 1, 1}, 1200, {0, 0, -1});
    sail(3.5);
    // Where its drag, 500 v (v + 0.5), is its weight in water.
    EXPECT_NEAR(stone.getLinearVelocity().z(), -1.747, 0.03);
    sail(10);
    EXPECT_NEAR(placeOf(stone).z(), -9.5, 0.01);
    EXPECT_FALSE(stone.isActive());
}

TEST_F(Floating, ARiverCarriesACrateAtItsOwnSpeed) {
    source->about.rivers = {{"river", {{0, -100, 0}, {0, 900, 0}}, 30, 1.5}};
    flood();
    const btRigidBody& crate = addBox({1, 1, 0.5F}, 500, {0, 0, 0});
    const btRigidBody& onDryLand = addBox({1, 1, 0.5F}, 500, {40, 0, -9});
    sail(20);
    EXPECT_LT(crate.getLinearVelocity().distance({0, 1.5F, 0}), 0.02);
    EXPECT_NEAR(placeOf(onDryLand).z(), -9.75, 0.01);
}

TEST_F(Floating, FollowsANewSurfaceUntilTheBodyIsRemoved) {
    flood();
    const btRigidBody& crate = addBox({1.5F, 1.5F, 0.6F}, 500, {0, 0, 0});
    water::Conditions risen = surface->conditions();
    world::Waters waters = risen.shore->waters;
    waters.seaLevel = 2;
    risen.shore = std::make_shared<water::Shore>(source, waters, 100);
    buoyancy->setSurface(water::Surface(risen));
    sail(15);
    EXPECT_NEAR(placeOf(crate).z(), 2, 0.002);
    buoyancy->remove(crate);
    sail(1);
    EXPECT_LT(placeOf(crate).z(), -2);
}

TEST_F(Floating, RefusesNonsense) {
    flood();
    const btEmptyShape nothing;
    EXPECT_THROW(buoyancy->add(addBall({}), {.hull = &nothing}), std::invalid_argument);
    EXPECT_THROW(buoyancy->add(addBall({}), {.drag = {1, -1, 1}}), std::invalid_argument);
    EXPECT_THROW(buoyancy->update(NAN), std::invalid_argument);
}

}  // namespace
}  // namespace farshore::physics
