#include <gtest/gtest.h>

#include "components/sources/procedural/builtin.hpp"
#include "components/world/pick.hpp"
#include "tests/physics/game.hpp"

namespace farshore::physics {
namespace {

using osg::Vec3d;

class Objects : public testing::Test, protected Game {
protected:
    Objects() { source->models = {table()}; }

    void expectTreesToBeWherePickFindsThem(const Vec3d& centre) {
        // Picking meets leaves too, so these trees are bare.
        std::vector<world::Part> parts = sources::procedural::ModelMaker().make("oak").parts;
        std::erase_if(parts, [](const world::Part& part) { return part.material->alpha != world::Alpha::Opaque; });
        source->models = {std::make_shared<world::Model>("oak", parts)};
        core::Random random(1);
        for (world::ObjectId id = 1; id <= 20; ++id) {
            source->objects.push_back({id << 40, 0, centre + Vec3d(random.between(-60, 60), random.between(-60, 60), 0),
                                       osg::Quat(random.unit() * 6, osg::Z_AXIS, 0.1, osg::X_AXIS, 0, osg::Y_AXIS),
                                       id == 1 ? 0.05F : random.between(0.5F, 2)});
        }
        start({.origin = centre});
        loadRound(centre, 90);
        for (const world::Object& tree : source->objects) {
            const Vec3d trunk = tree.position + tree.rotation * Vec3d(0, 0, tree.scale);
            const Vec3d way(random.between(5, 9), random.between(-9, 9), 0);
            const world::Hit expected = world::pick(*source, {}, trunk + way, trunk - way).value();
            const RayHit hit = ray(trunk + way, trunk - way).value();
            EXPECT_EQ(objectOf(*hit.met).value().id, expected.object.value().id);
            EXPECT_LT((hit.position - expected.position).length(), 0.001);
            EXPECT_LT((hit.normal - expected.normal).length(), 0.001);
        }
    }
};

TEST_F(Objects, ARayAtATreeGivesTheSameHitAsPick) {
    expectTreesToBeWherePickFindsThem({});
}

TEST_F(Objects, ARayAtATreeGivesTheSameHitAsPickFiftyKilometresOut) {
    expectTreesToBeWherePickFindsThem({50000, -50000, 0});
}

TEST_F(Objects, AreSolidByTheirCollisionOrElseWithoutCutOuts) {
    const auto withCollision = [](std::vector<osg::Vec3f> corners) {
        auto model = table();
        model->collision = std::move(corners);
        return model;
    };
    source->models = {table(), table(world::Alpha::CutOut), table(world::Alpha::Add), withCollision({}),
                      withCollision({{-1, 4, 1}, {1, 4, 1}, {0, 6, 1}})};
    for (world::ModelId model = 0; model < 5; ++model)
        source->objects.push_back({model + 1, model, {10.0 * model, 0, 0}});
    start();
    loadRound({}, 50);
    EXPECT_EQ(under(0, 0), 1);
    for (const double x : {10, 20, 30, 40}) EXPECT_EQ(under(x, 0), 0) << x;
    EXPECT_EQ(under(40, 5), 5);
}

TEST_F(Objects, OfAnyScaleShareOneShapeAndAreThereOnce) {
    source->objects = {{.id = 1}, {.id = 2, .position = {64, 0, 0}, .scale = 3}};
    start();
    loadRound({}, 100);
    std::vector<const btCollisionShape*> meshes;
    for (int i = 0; i < dynamics.getNumCollisionObjects(); ++i) {
        const btCollisionObject& object = *dynamics.getCollisionObjectArray()[i];
        if (!objectOf(object)) continue;
        meshes.push_back(static_cast<const btScaledBvhTriangleMeshShape*>(object.getCollisionShape())->getChildShape());
    }
    ASSERT_EQ(meshes.size(), 2U);
    EXPECT_EQ(meshes[0], meshes[1]);
    EXPECT_NEAR(ray({66, 2, 9}, {66, 2, 0}).value().position.z(), 3, 1e-4);
}

TEST_F(Objects, TakeTheWorldsUnits) {
    source->about.unitsPerMetre = 70;
    source->about.cellSize = 8192;
    source->objects = {{.id = 1, .position = {700, 0, 0}, .scale = 140}};
    start();
    const btRigidBody& ball = addBall({750, 10, 300});
    run(2);
    EXPECT_NEAR(placeOf(ball).z(), 140 + 35, 0.5);
}

TEST_F(Objects, ALargeOneIsSolidFarFromItsOrigin) {
    source->objects = {{.id = 1, .position = {0, 0, -490}, .scale = 500}};
    start();
    const btRigidBody& ball = addBall({450, 400, 12});
    run(2);
    EXPECT_NEAR(placeOf(ball).z(), 10.5, 0.01);
}

TEST_F(Objects, EditsActAtOnceAndOutlastPaging) {
    source->objects = {{.id = 1}, {.id = 2, .position = {10, 0, 0}}, {.id = 3, .position = {20, 0, 0}}};
    start();
    loadRound({}, 50);
    collision->remove(1);
    collision->setEnabled(2, false);
    collision->place({.id = 2, .position = {10, 10, 0}});
    collision->place({.id = 3, .position = {20, 10, 0}});
    collision->place({.id = 4, .position = {5000, 0, 0}});
    const auto found = [&] {
        return std::vector{under(0, 0), under(10, 0), under(10, 10), under(20, 0), under(20, 10)};
    };
    EXPECT_EQ(found(), (std::vector{0, 0, 0, 0, 3}));
    EXPECT_EQ(under(5000, 0), -1);
    loadRound({5000, 0, 0}, 50);
    EXPECT_EQ(under(5000, 0), 4);
    EXPECT_EQ(under(20, 10), -1);
    loadRound({}, 50);
    collision->setEnabled(2, true);
    EXPECT_EQ(found(), (std::vector{0, 0, 2, 0, 3}));
}

TEST_F(Objects, TakingOneAwayWakesWhatSleepsOnIt) {
    source->objects = {{.id = 1, .scale = 2}, {.id = 2, .position = {10, 0, 0}, .scale = 2}};
    start();
    const btRigidBody& first = addBall({0.5, -0.5, 2.5});
    const btRigidBody& second = addBall({10.5, -0.5, 2.5});
    run(3);
    ASSERT_FALSE(first.isActive());
    collision->setEnabled(1, false);
    run(2);
    EXPECT_NEAR(placeOf(first).z(), 0.5, 0.01);
    EXPECT_FALSE(second.isActive());
    source->objects.pop_back();
    collision->invalidate({{9, -1}, {11, 1}});
    run(2);
    EXPECT_NEAR(placeOf(second).z(), 0.5, 0.01);
}

TEST_F(Objects, ABodyWaitsForTheShapeOfWhatWasPlacedUnderIt) {
    start({.workers = 0});
    const btRigidBody& ball = addBall({0.5, -0.5, 2.5});
    collision->load();
    collision->place({.id = 1, .scale = 2});
    for (int step = 0; step < 60; ++step) {
        collision->update();
        dynamics.stepSimulation(tick, 0);
    }
    run(1);
    EXPECT_NEAR(placeOf(ball).z(), 2.5, 0.01);
}

TEST_F(Objects, BadOnesAreRefusedOrCostOneWarning) {
    start();
    EXPECT_THROW(collision->place({.id = 1, .scale = 0}), std::invalid_argument);
    EXPECT_THROW(collision->place({.id = 1, .position = {NAN, 0, 0}}), std::invalid_argument);
    collision->place({.id = 1, .model = 99});
    loadRound({}, 10);
    collision->place({.id = 2, .model = 99});
    EXPECT_TRUE(collision->isReady(*kept));
    EXPECT_EQ(under(0, 0), 0);
    EXPECT_EQ(warnings.size(), 1U);
}

}  // namespace
}  // namespace farshore::physics
