#include <gtest/gtest.h>

#include "components/objects/batchbuilder.hpp"
#include "components/objects/heuristics.hpp"
#include "tests/levels/shapes.hpp"
#include "tests/paging/world.hpp"

namespace farshore::objects {
namespace {

TEST(Heuristics, AModelIsBatchedWhenItsBenefitIsAboveItsCost) {
    const MergeEstimate estimate = estimateMerge(1000, 0.5, 3, {});
    EXPECT_EQ(estimate.cost, 500);
    EXPECT_EQ(estimate.benefit, 750);
    EXPECT_TRUE(estimate.isWorthBatching());
    EXPECT_FALSE(estimateMerge(1000, 0.5, 2, {}).isWorthBatching());
    EXPECT_TRUE(estimateMerge(1000, 0.5, 2, {.objectPagingMergeFactor = 251}).isWorthBatching());
}

TEST(Heuristics, MinSizeFollowsTheManualsFormulaWithItsFirstLineCapped) {
    EXPECT_DOUBLE_EQ(minSize({0, 1000}, {}), 0.003);
    EXPECT_DOUBLE_EQ(minSize({20, 1000}, {}), 0.0065);  // 20 x 25 / 1000 = 0.5; 0.5 + 0.5 x 0.3 = 0.65.
    EXPECT_DOUBLE_EQ(minSize({40, 1000}, {}), 0.01);
    EXPECT_DOUBLE_EQ(minSize({1e6, 1000}, {}), 0.01);
    EXPECT_DOUBLE_EQ(minSize({20, 1000}, {.objectPagingMinSize = 0.1,
                                          .objectPagingMinSizeMergeFactor = 0.5,
                                          .objectPagingMinSizeCostMultiplier = 10}),
                     0.06);
}

TEST(Heuristics, NoMinSizeIsBelowTheLeast) {
    for (const double factor : {0.01, 0.3, 1.0, 5.0}) {
        const settings::Terrain settings{.objectPagingMinSizeMergeFactor = factor};
        EXPECT_DOUBLE_EQ(std::min(minSize({0, 1}, settings), minSize({1, 1}, settings)), leastMinSize(settings));
    }
}

/// Four vertices for each quad, all in one upright square of 2 x 2 m that faces south.
world::Part panel(int quads, std::shared_ptr<const world::Material> material = test::shared()) {
    world::Part part{std::move(material)};
    for (int i = 0; i < quads; ++i) test::addQuad(part, {0, 0, 1}, {1, 0, 0}, {0, 0, 1});
    return part;
}

struct Batching : testing::Test {
    /// Copies of a new model.
    void place(std::vector<world::Part> parts, std::size_t count, world::Object object = {.position = {10, 20, 5}}) {
        object.model = static_cast<world::ModelId>(world.models.size());
        world.models.push_back(std::make_shared<world::Model>("model", std::move(parts)));
        world.objects.insert(world.objects.end(), count, object);
    }

    std::shared_ptr<Batches> build(const core::Tile& tile, bool batching = true) {
        return std::static_pointer_cast<Batches>(BatchBuilder(world, models, settings, batching).build(tile));
    }

    test::MadeWorld world;
    settings::Terrain settings;
    ModelLibrary models{world, 1};
};

TEST_F(Batching, TinyMeshesAreMergedWhereTheyStand) {
    const osg::Quat toFaceEast(osg::PI_2, osg::Z_AXIS);
    place({panel(1)}, 3, {.position = {128e4 + 10, -108, 5}, .rotation = toFaceEast, .scale = 2});
    const auto batches = build({0, 10'000, -1});
    EXPECT_EQ(batches->batchedCount, 3);
    EXPECT_EQ(batches->instanceCount, 0);
    ASSERT_EQ(batches->merged.size(), 1);
    ASSERT_EQ(batches->merged[0].vertexCount, 3 * 6);
    const PackedVertex& first = batches->staged.vertices[0].vertex;  // The model's (-1, 0, 0).
    EXPECT_LT((first.position - osg::Vec3f(10, 18, 5)).length(), 1e-5);
    EXPECT_EQ(first.normal[0], 127);
    EXPECT_TRUE(batches->bounds.contains({128e4 + 10, -106, 9}));
}

TEST_F(Batching, LargerMeshesAreInstancedAndThoseNotWorthBatchingAreStillDrawn) {
    place({panel(200)}, 3);  // Cost 800, benefit 750.
    place({panel(200)}, 4);  // Benefit 1000.
    place({}, 5);
    const auto batches = build({0, 0, 0});
    EXPECT_EQ(batches->batchedCount, 4);
    EXPECT_TRUE(batches->merged.empty());
    ASSERT_EQ(batches->instanceCount, 7);
    EXPECT_EQ(batches->staged.instances.front().model, models.get(1)->row);
    EXPECT_EQ(batches->staged.instances.front().position, osg::Vec3f(10, 20, 5));
    EXPECT_EQ(build({-1, 0, 0})->batchedCount, 7);
    EXPECT_EQ(build({1, 0, 0})->batchedCount, 0);
}

TEST_F(Batching, OnlyAModelThatNoChunkHoldsIsDroppedAndItsRowIsUsedAgain) {
    const auto stone = test::shared();
    place({panel(9, stone)}, 1);
    place({panel(9, stone)}, 1, {.position = {-10, 20, 5}});
    auto east = build({0, 0, 0});
    const auto west = build({0, -1, 0});
    const std::uint32_t row = models.get(0)->row;
    EXPECT_FALSE(models.dropUnused());

    east.reset();
    EXPECT_TRUE(models.dropUnused());
    EXPECT_FALSE(models.peek(0));
    EXPECT_TRUE(models.peek(1));
    EXPECT_EQ(models.get(0)->row, row);
    EXPECT_EQ(models.get(0)->finishes, models.get(1)->finishes);
}

TEST_F(Batching, ModelsAreBakedWithThriftOnlyInAWorldOfMany) {
    place({panel(1)}, 0);
    const auto thriftAmong = [&](std::size_t count) {
        world.facts.modelCount = count;
        std::optional<Thrift> asked;
        const ModelLibrary library(world, 1, [&](const world::Model& model, Thrift thrift) {
            asked = thrift;
            return Baked{ownLevels(model)};
        });
        static_cast<void>(library.get(0));
        return asked;
    };
    EXPECT_EQ(thriftAmong(ModelLibrary::manyModels), Thrift::No);
    EXPECT_EQ(thriftAmong(ModelLibrary::manyModels + 1), Thrift::Yes);
}

TEST_F(Batching, AnAdditiveFinishIsUnlitAndNotBlended) {
    place({panel(1, test::shared({.alpha = world::Alpha::Add}))}, 1);
    EXPECT_EQ(models.get(0)->finishes.at(0)->flags, Finish::IsAdditive | Finish::IsUnlit);
}

TEST_F(Batching, WithoutBatchingEveryObjectIsByItself) {
    place({panel(1)}, 10);
    const auto batches = build({0, 0, 0}, false);
    EXPECT_EQ(batches->batchedCount, 0);
    EXPECT_EQ(batches->instanceCount, 10);
}

TEST_F(Batching, TheBenefitIsTheMeanOverAModelsMaterialsOfAllDrawsThatShareThem) {
    const auto stone = test::shared();
    place({panel(1, stone), panel(4)}, 1);
    place({panel(1, stone)}, 6);
    // Cost 20; benefit (7 + 1) / 2 x 250; 20 x 25 / 1000 = 0.5, which makes a factor of 0.65.
    EXPECT_NEAR(build({0, 0, 0})->sightings.at(0).range, world.models[0]->bound.radius() / 0.0065, 0.01);
}

TEST_F(Batching, AModelsLeastRadiusLengthensItsRangeAndNotItsBounds) {
    place({panel(1)}, 1);
    const auto plain = build({0, 0, 0});
    auto larger = std::make_shared<world::Model>(*world.models[0]);
    larger->leastRadius = 3 * larger->bound.radius();
    world.models.push_back(larger);
    world.objects[0].model = 1;
    const auto lengthened = build({0, 0, 0});
    EXPECT_NEAR(lengthened->sightings.at(0).range, 3 * plain->sightings.at(0).range, 0.01);
    EXPECT_EQ(lengthened->bounds.radius(), plain->bounds.radius());
}

TEST_F(Batching, AFarChunkLeavesOutWhatCouldNeverShowButOneThatFitsTheActiveGridHoldsAll) {
    place({panel(1)}, 400, {.position = {10, 20, 5}, .scale = 0.01F});
    place({panel(1)}, 400, {.position = {10, 20, 5}, .scale = 5});  // 7 m / 2048 m is above 0.003.
    EXPECT_EQ(build({4, 0, 0})->sightings.size(), 400);
    EXPECT_EQ(build({1, 0, 0})->sightings.size(), 800);
}

TEST_F(Batching, ACrowdedTileSaysHowLargeItsObjectsAreAndTheSmallestChunkIsNeverCrowded) {
    place({panel(1)}, BatchBuilder::maxObjects, {.position = {1, 1, 0}, .scale = 3});
    place({panel(1)}, 1, {.position = {1, 1, 0}, .scale = 10});
    const auto crowded = build({0, 0, 0});
    const float largest = 10 * world.models[1]->bound.radius();
    EXPECT_TRUE(crowded->sightings.empty());
    EXPECT_GE(crowded->crowdedRadius, largest);
    EXPECT_LT(crowded->crowdedRadius, 2 * largest);

    const auto smallest = build({-3, 0, 0});
    EXPECT_EQ(smallest->sightings.size(), BatchBuilder::maxObjects + 1);
    EXPECT_EQ(smallest->instanceCount, BatchBuilder::maxObjects) << "so many copies are not merged";
}

}  // namespace
}  // namespace farshore::objects
