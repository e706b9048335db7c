#include "components/world/editableworld.hpp"

#include <numeric>
#include <thread>

#include <gmock/gmock.h>

#include "components/world/answers.hpp"
#include "components/world/changes.hpp"
#include "components/world/pick.hpp"
#include "tests/support/formulaworld.hpp"

namespace farshore::world {
namespace {

using enum GroundEdit::Kind;
using testing::ElementsAre;

/// With all that a source may add.
struct Dressed : test::FormulaWorld {
    Dressed() {
        about.layers.resize(3);
        layers = {{1, [](const osg::Vec2d&) { return 255; }}};
        models = {std::make_shared<Model>()};
    }
    Ground readGround(const core::Grid& grid) const override {
        Ground ground = FormulaWorld::readGround(grid);
        ground.normals.assign(grid.count(), normal);
        ground.canopy.assign(grid.count(), {0, 90, 0, 200});
        return ground;
    }
    std::optional<std::vector<Object>> readObjects(const ObjectQuery&) const override { return objects; }
    std::vector<Object> readGroundcover(const core::Rect&) const override { return plants; }

    osg::Vec3f normal{0, 0, 1};
    std::vector<Object> plants;
};

struct Editing : testing::Test {
    [[nodiscard]] Ground groundAt(double x, double y) const { return world.readGround({{x - 1, y - 1}, 1, 3}); }
    [[nodiscard]] int weightAt(double x, LayerId id) const {
        const Ground ground = groundAt(x, 0);
        const auto layer = std::ranges::find(ground.layers, id, &LayerWeights::layer);
        return layer == ground.layers.end() ? 0 : layer->weights[4];
    }
    [[nodiscard]] bool isHole(double x, double y) const { return !holesIn(world, {{x, y}, 0, 1}).empty(); }

    std::shared_ptr<Dressed> source = std::make_shared<Dressed>();
    EditableWorld world{source};
};

std::vector<GroundEdit> randomEdits(int count, float reach) {
    core::Random random(7);
    std::vector<GroundEdit> edits;
    edits.reserve(count);
    for (int i = 0; i < count; ++i) {
        edits.push_back({static_cast<GroundEdit::Kind>(random.bits() % 5),
                         {random.between(-reach, reach), random.between(-reach, reach)},
                         std::exp2(random.between(0, 6)),
                         random.between(-3, 3),
                         static_cast<LayerId>(random.bits() % 3),
                         random.unit(),
                         random.unit()});
    }
    return edits;
}

TEST_F(Editing, RaisesFullyInTheCoreByHalfMidwayAndNotAtTheRim) {
    source->height = [](const osg::Vec2d& at) { return static_cast<float>(at.x()); };
    world.apply({Raise, {0, 0}, 20, 8});
    EXPECT_THAT(world.readHeights({{10, 0}, 0, 1}), ElementsAre(18));
    EXPECT_EQ(world.heightAt({15, 0}), 19);
    EXPECT_EQ(world.heightAt({20, 0}), 20);
    EXPECT_EQ(groundAt(0, -15).heights[4], 4);
    EXPECT_EQ(source->heightAt({0, 0}), 0);
}

TEST_F(Editing, EditsActInOrder) {
    world.apply({Raise, {0, 0}, 1000, 8});
    world.apply({.kind = Flatten, .radius = 4, .height = 2, .strength = 0.5});
    world.apply({Raise, {1, 1}, 300, -1});
    EXPECT_EQ(world.heightAt({0, 0}), 4);
}

TEST_F(Editing, GroundStopsAtTheLimitsWhichAreInItsInfo) {
    EditableWorld limited(source, {.belowMetres = 10, .aboveMetres = 20});
    limited.apply({Raise, {0, 0}, 5, 1e308});
    limited.apply({Flatten, {50, 0}, 5, -1e308});
    EXPECT_EQ(limited.info().highest, 420);
    EXPECT_EQ(limited.heightAt({0, 0}), 420);
    EXPECT_EQ(limited.info().lowest, -110);
    EXPECT_EQ(limited.heightAt({50, 0}), -110);
}

TEST_F(Editing, ACoarseGridSeesAboutTheVolumeOfASmallMoundWhereverItIs) {
    for (const osg::Vec2d centre : {osg::Vec2d(0, 0), osg::Vec2d(1056, 32), osg::Vec2d(2068, 7)}) {
        world.apply({Raise, centre, 8, 30});
        const auto volume = [&](double spacing) {
            const core::Grid grid{
                {std::floor(centre.x() / 64) * 64 - 128, -128}, spacing, static_cast<int>(256 / spacing) + 1};
            const std::vector<float> heights = world.readHeights(grid);
            return std::reduce(heights.begin(), heights.end()) * spacing * spacing;
        };
        EXPECT_NEAR(volume(64) / volume(2), 1, 0.5);
    }
}

TEST_F(Editing, PaintReplacesLayersAndFaintDabsAddUp) {
    world.apply({.kind = Paint, .radius = 20, .layer = 0});
    EXPECT_EQ(groundAt(0, 0).layers.size(), 1);
    EXPECT_EQ(weightAt(0, 0), 255);
    EXPECT_NEAR(weightAt(15, 0), 127.5, 0.5);
    EXPECT_NEAR(weightAt(15, 1), 127.5, 0.5);
    EXPECT_EQ(weightAt(20, 1), 255);

    world.apply(std::vector<GroundEdit>(1000, {.kind = Paint, .radius = 20, .layer = 2, .strength = 0.001F}));
    EXPECT_NEAR(weightAt(0, 2), 255 * (1 - std::pow(0.999, 1000)), 1);
    EXPECT_TRUE(std::ranges::is_sorted(groundAt(15, 0).layers, {}, &LayerWeights::layer));
}

TEST_F(Editing, TheSourcesNormalsTurnWithTheGroundAndStayElsewhere) {
    source->normal = {0, 0.6F, 0.8F};
    world.apply({.kind = Raise, .radius = 100, .height = 50, .hardness = 0});
    world.apply({Flatten, {500, 0}, 10, 3});
    const osg::Vec3f flank = groundAt(50, 0).normals[4];
    EXPECT_NEAR(flank.x() / flank.z(), 1.5 * 50 / 100, 0.001);  // The S-curve's steepest slope.
    EXPECT_NEAR(flank.y() / flank.z(), 0.75, 0.001);
    EXPECT_EQ(groundAt(500, 0).normals[4], osg::Vec3f(0, 0, 1));
    EXPECT_EQ(groundAt(90, 90).normals[4], source->normal);
}

TEST_F(Editing, HolesAreWholeQuadsHaveNoCanopyAndCanBeFilled) {
    world.apply({Cut, {1, 1}, 2.1});
    EXPECT_THAT(world.readHoles({{-1, -1}, 2, 3}), ElementsAre(0, 1, 0, 1, 1, 1, 0, 1, 0));
    EXPECT_TRUE(isHole(3.9, 1.9));
    EXPECT_FALSE(isHole(2.1, 2.1));
    EXPECT_EQ(groundAt(1, 1).canopy[4].a, 0);
    EXPECT_EQ(groundAt(3, 3).canopy[4].a, 200);
    world.apply({Fill, {1, 1}, 1});
    EXPECT_FALSE(isHole(1, 1));
    EXPECT_TRUE(isHole(3, 1));
}

TEST_F(Editing, PickMeetsRaisedGroundAndPassesThroughAHole) {
    world.apply({Raise, {50000, 0}, 40, 5});
    world.apply({Cut, {50001, 1}, 1});
    const auto drop = [&](double x) { return pick(world, {}, {x, 1, 100}, {x, 1, -100}); };
    EXPECT_FALSE(drop(50000.01));
    EXPECT_FALSE(drop(50001.99));
    EXPECT_NEAR(drop(50002.01).value().position.z(), 5, 1e-6);
}

TEST_F(Editing, WhatStandsOnTheGroundFollowsItAndOtherObjectsStay) {
    source->objects = source->plants = {{.id = 0, .position = {0, 0, -0.5}},
                                        {.id = 1, .position = {0, 0, -9}},
                                        {.id = 2, .position = {101, 1, 0}},
                                        {.id = 3, .position = {101, 1, -9}},
                                        {.id = 4, .position = {200, 0, 0}}};
    world.apply({Raise, {0, 0}, 10, 4});
    world.apply({Cut, {100, 0}, 5});
    const auto heightsOf = [](const std::vector<Object>& objects) {
        std::vector<std::pair<int, double>> heights;
        heights.reserve(objects.size());
        for (const Object& object : objects) heights.emplace_back(object.id, object.position.z());
        return heights;
    };
    using testing::Pair;
    const core::Rect area = core::Rect().grown(300);
    EXPECT_THAT(heightsOf(world.readObjects({area}).value()),
                ElementsAre(Pair(0, 3.5), Pair(1, -9), Pair(3, -9), Pair(4, 0)));
    EXPECT_THAT(heightsOf(world.readGroundcover(area)), ElementsAre(Pair(0, 3.5), Pair(1, -5), Pair(4, 0)));
}

TEST_F(Editing, PaintClearsGroundcoverByTheShareThatItReplaces) {
    for (ObjectId id = 0; id < 1000; ++id) source->plants.push_back({.id = id, .position = {5, 5, 0}});
    const auto plants = [&] { return static_cast<double>(world.readGroundcover({{0, 0}, {16, 16}}).size()); };
    world.apply({.kind = Paint, .radius = 50, .layer = 1});
    EXPECT_EQ(plants(), 1000);
    world.apply({.kind = Paint, .radius = 50, .layer = 2, .strength = 0.25});
    EXPECT_NEAR(plants(), 750, 50);
    world.apply({.kind = Paint, .radius = 50, .layer = 2});
    EXPECT_EQ(plants(), 0);
}

TEST_F(Editing, TheListMakesTheSameGroundAgainAndAnyReadFindsEveryEdit) {
    source->makeSaddles();
    const std::vector<GroundEdit> edits = randomEdits(2000, 300);
    for (const GroundEdit& edit : edits) world.apply(edit);
    EXPECT_EQ(world.edits(), edits);
    EXPECT_THAT(world.edits(1999), ElementsAre(edits.back()));
    EditableWorld again(source);
    again.apply(world.edits());

    const core::Grid grid{{-400, -400}, 2, 401};
    const Ground ground = world.readGround(grid);
    const Ground same = again.readGround(grid);
    EXPECT_EQ(ground.heights, same.heights);
    EXPECT_EQ(ground.normals, same.normals);
    EXPECT_TRUE(std::ranges::equal(ground.layers, same.layers, {}, &LayerWeights::weights, &LayerWeights::weights));
    EXPECT_EQ(world.readHoles(grid), again.readHoles(grid));
    for (int i = 0; i < grid.side; ++i) ASSERT_EQ(again.heightAt(grid.point(i, i)), ground.heights[grid.index(i, i)]);
}

TEST_F(Editing, ABadEditThrowsAndSpoilsItsList) {
    const GroundEdit good{Raise, {0, 0}, 5, 1};
    for (const GroundEdit& bad : std::vector<GroundEdit>{{Raise, {NAN, 0}, 5},
                                                         {Raise, {0, 2e7}, 5},
                                                         {Cut, {0, 0}, 0},
                                                         {Cut, {0, 0}, 2001},
                                                         {Cut, {0, 0}, NAN},
                                                         {Flatten, {0, 0}, 5, HUGE_VAL},
                                                         {.kind = Paint, .radius = 5, .layer = 3},
                                                         {.radius = 5, .hardness = -1},
                                                         {.radius = 5, .strength = NAN}}) {
        EXPECT_THROW(world.apply(std::array{good, bad}), std::invalid_argument);
    }
    EXPECT_TRUE(world.edits().empty());
    EXPECT_THROW(EditableWorld(nullptr), std::invalid_argument);
    EXPECT_THROW(EditableWorld(source, {.belowMetres = -1}), std::invalid_argument);
}

TEST_F(Editing, AListenerReadsTheNewGroundUntilItLeaves) {
    std::vector<float> heard;
    Subscription subscription;
    subscription = world.subscribe([&](const core::Rect& area) {
        EXPECT_TRUE(area.contains(core::Rect{{5, 15}, {15, 25}}));
        heard.push_back(world.heightAt({10, 20}));
        if (heard.size() == 2) subscription.reset();
    });
    for (int i = 0; i < 3; ++i) world.apply({Raise, {10, 20}, 5, 1});
    EXPECT_THAT(heard, ElementsAre(1, 2));
}

TEST_F(Editing, ChangesPassThroughAWrapperAndComeAsAFewAreas) {
    auto inner = std::make_shared<EditableWorld>(source);
    auto outer = std::make_shared<EditableWorld>(inner);
    PendingChanges changes(*outer);
    const std::vector<GroundEdit> edits = randomEdits(500, 10000);
    inner->apply(edits);
    inner.reset();
    outer.reset();

    const std::vector<core::Rect> areas = changes.take();
    EXPECT_LE(areas.size(), 32);
    for (const GroundEdit& edit : edits) {
        const core::Rect changed = core::Rect{edit.centre, edit.centre}.grown(edit.radius);
        EXPECT_TRUE(std::ranges::any_of(areas, [&](const core::Rect& area) { return area.contains(changed); }));
    }
    EXPECT_TRUE(changes.take().empty());
}

TEST_F(Editing, AReadSeesAllOfAListOrNoneWhileOtherThreadsEditAndListen) {
    const auto dig = [&] {
        for (int i = 0; i < 1000; ++i) {
            const PendingChanges listening(world);
            world.apply(std::array<GroundEdit, 2>{{{Raise, {0, 0}, 5, 0.125}, {Raise, {0, 0}, 500, -0.125}}});
        }
    };
    {
        const std::array diggers{std::jthread(dig), std::jthread(dig)};
        for (int i = 0; i < 300; ++i) ASSERT_EQ(world.heightAt({0, 0}), 0);
    }
    EXPECT_EQ(world.edits().size(), 4000);
}

}  // namespace
}  // namespace farshore::world
