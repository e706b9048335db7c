#include <cmath>
#include <map>
#include <numbers>

#include "components/core/random.hpp"
#include "components/sources/canopy/silhouette.hpp"
#include "tests/worldfile/fixture.hpp"

namespace farshore::sources::worldfile {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using Scatter = WorldTest;
using Placements = WorldTest;

const std::string balls = "[Scatter balls]\nmodels = ball.obj\n";
const std::string table = "[Objects o]\nplacements = o.csv\n";
const core::Rect squareKilometre = core::Rect().grown(500);

osg::Vec2d pointOf(const world::Object& object) {
    return {object.position.x(), object.position.y()};
}

/// Any part of the area, above any radius, holds just those objects of the whole answer.
void expectAnswersAgree(const world::WorldSource& source, float largestRadius) {
    using Facts = std::map<world::ObjectId, std::tuple<world::ModelId, osg::Vec3d, osg::Quat, float>>;
    const auto facts = [&](const std::vector<world::Object>& objects, const world::ObjectQuery& query) {
        Facts kept;
        for (const world::Object& object : objects) {
            const float radius = source.readModel(object.model)->bound.radius() * object.scale;
            if (!query.area.contains(pointOf(object)) || radius < query.minRadius) continue;
            kept[object.id] = {object.model, object.position, object.rotation, object.scale};
        }
        return kept;
    };
    const std::vector<world::Object> all = source.readObjects({squareKilometre}).value();
    ASSERT_GT(all.size(), 500);
    EXPECT_EQ(facts(all, {squareKilometre}).size(), all.size());
    core::Random random(1);
    for (int i = 0; i < 20; ++i) {
        const osg::Vec2d corner{random.between(-500, 0), random.between(-500, 0)};
        const world::ObjectQuery query{{corner, corner + osg::Vec2d{random.between(1, 500), random.between(1, 500)}},
                                       random.between(0, largestRadius)};
        const std::vector<world::Object> part = source.readObjects(query).value();
        EXPECT_TRUE(facts(part, query) == facts(all, query));
        EXPECT_EQ(part.size(), facts(all, query).size());
    }
}

TEST_F(Scatter, AnObjectIsTheSameInEveryQuery) {
    land->height = [](double x, double y) { return 20 + 40 * std::sin(x / 90) * std::cos(y / 70); };
    folder.write("o.csv", "model,x,y,scale\nball.obj,-100,-100,60");
    open(table + balls + "models = ball.obj, builtin:bush\nscale = 0.5 3\npatches = 80 0.6\nalign to slope = yes");
    expectAnswersAgree(*opened.source, 4);
}

TEST_F(Scatter, ItHasItsDensityScalesAndHeadingsAndNoLattice) {
    open(balls + "per hectare = 100\nscale = 1 2");
    const std::vector<world::Object> all = objects(squareKilometre);
    EXPECT_NEAR(all.size(), 10000, 30);
    EXPECT_NEAR(objects(squareKilometre, 1.75F).size(), 2500, 80);
    osg::Vec3d facing;
    osg::Vec2d phase;  // Of a wave as long as the mean spacing, which a lattice would ride.
    for (const world::Object& object : all) {
        EXPECT_TRUE(object.scale >= 1 && object.scale <= 2 && object.position.z() == 100);
        facing += object.rotation * osg::Vec3d(0, 1, 0);
        const double angle = 2 * std::numbers::pi * object.position.x() / 10;
        phase += {std::cos(angle), std::sin(angle)};
    }
    EXPECT_LT(facing.length(), 300);
    EXPECT_LT(phase.length(), 300);

    open(balls + "per hectare = 100\nscale = 1 2\nseed = 2");
    EXPECT_NE(objects(squareKilometre).front().position, all.front().position);
}

TEST_F(Scatter, ObjectsStandOnTheGroundAndKeepOutOfTheSeaUnlessAsked) {
    land->height = [](double x, double) { return x / 2; };
    open(balls + "align to slope = true");
    const osg::Vec3d normal = osg::Vec3d(-1, 0, 2) / std::sqrt(5);
    EXPECT_NEAR(objects(squareKilometre).size(), 2500, 40);
    for (const world::Object& object : objects(squareKilometre)) {
        ASSERT_GT(object.position.x(), 0);
        ASSERT_EQ(object.position.z(), land->at(pointOf(object)));
        ASSERT_LT((object.rotation * osg::Vec3d(0, 0, 1) - normal).length(), 1e-3);
    }
    open(balls + "height = -100 -50");
    EXPECT_NEAR(objects(squareKilometre).size(), 500, 40);
    EXPECT_THAT(objects({{10000, 0}, {10500, 500}}), IsEmpty());
}

TEST_F(Scatter, ObjectsAndCanopyFollowThePaintedLayer) {
    land->height = [](double x, double y) { return 200 + 100 * std::sin(x / 150) * std::cos(y / 110); };
    open(
        "[Ground wood]\ncolor = #080\npatches = 90 0.6\nheight = 150 900\n[Ground rock]\ncolor = #888\nslope = 30 "
        "90\n" +
        balls + "on = wood\nper hectare = 30\nscale = 4");
    const std::vector<world::Object> all = objects(squareKilometre);
    const core::Grid grid{squareKilometre.min, 4, 250};
    EXPECT_NEAR(all.size(), 3000 * share(1, grid), 60);
    EXPECT_GT(all.size(), 500);
    for (const world::Object& object : all) EXPECT_GT(weightAt(1, object.position.x(), object.position.y()), 0);

    const world::Ground ground = opened.source->readGround(grid);
    const std::vector<int> wood = weights(1, grid);
    const double fullCover = std::ranges::max(ground.canopy, {}, &core::Rgba::a).a;
    for (std::size_t i = 0; i < wood.size(); ++i) ASSERT_NEAR(ground.canopy[i].a, fullCover * wood[i] / 255, 1.1);
    // An octahedron of radius 4 hides from 23 to 32 square metres.
    EXPECT_NEAR(fullCover / 255, 1 - std::exp(-30 * 27.5 / 10000), 0.012);
    EXPECT_FLOAT_EQ(ground.canopyRadius, 4);
}

TEST_F(Scatter, ItKeepsClearOfPlacedObjects) {
    folder.write("o.csv", "model,x,y,scale\nball.obj,0,0,40");
    open(table + balls + "per hectare = 2000");
    double nearest = 1000;
    for (const world::Object& object : objects(core::Rect().grown(60))) {
        if (object.scale == 1) nearest = std::min(nearest, pointOf(object).length());
    }
    EXPECT_NEAR(nearest, 40.75, 0.3);
}

TEST_F(Scatter, ItKeepsClearOfCrowdsAndOfStrays) {
    std::string rows = "model,x,y,scale\nball.obj,0,-30,10\n";
    for (int i = 0; i < 1000; ++i) rows += "ball.obj," + std::to_string(i * 0.2 - 100) + ",20,4\n";
    folder.write("o.csv", rows);
    open(table + balls + "per hectare = 2000");
    double toWall = 1000;
    double toStray = 1000;
    for (const world::Object& object : objects(core::Rect().grown(60))) {
        if (object.scale != 1) continue;
        toWall = std::min(toWall, std::abs(object.position.y() - 20));
        toStray = std::min(toStray, (pointOf(object) - osg::Vec2d(0, -30)).length());
    }
    EXPECT_NEAR(toWall, 4.75, 0.3);
    EXPECT_NEAR(toStray, 10.75, 0.3);
}

TEST_F(Scatter, AQueryLooksUpAboutAsManyHeightsAsItsAnswerNeeds) {
    land->height = [](double x, double) { return x > 0 ? 100 : -60; };
    open(balls + "per hectare = 120\nscale = 1 2");
    const auto lookUps = [&](const world::ObjectQuery& query, bool answered) {
        land->lookUps = 0;
        EXPECT_EQ(opened.source->readObjects(query).has_value(), answered);
        return land->lookUps.load();
    };
    const core::Rect ashore{{1000, 0}, {3000, 2000}};  // 48,000 objects.
    const core::Rect atSea{{-3000, 0}, {-1000, 2000}};
    EXPECT_EQ(lookUps({ashore, 2.1F}, true), 0);
    EXPECT_LT(lookUps({ashore, 1.99F, 1000}, true), 800);
    EXPECT_LT(lookUps({ashore, 0, 40000}, false), 300);
    EXPECT_LT(lookUps({atSea, 0, 1000}, true), 7000);
}

TEST(Silhouette, OnlyWhatACutOutKeepsCounts) {
    auto texture = std::make_shared<core::Image>(2, 1, core::Rgba{0, 200, 0, 255});
    texture->at(1, 0) = {255, 0, 0, 0};
    const auto card = [&](world::Alpha alpha) {
        world::Part part{std::make_shared<world::Material>(world::Material{{255, 128, 255}, texture, {}, alpha})};
        for (const osg::Vec2f uv : {osg::Vec2f(0, 0), {1, 0}, {1, 1}, {0, 1}})
            part.vertices.push_back({{uv, 0}, {}, uv});
        part.indices = {0, 1, 2, 0, 2, 3};
        return canopy::silhouetteOf({"card", {part}});
    };
    EXPECT_NEAR(card(world::Alpha::CutOut).area / card(world::Alpha::Opaque).area, 0.5, 0.03);
    EXPECT_LT((card(world::Alpha::CutOut).color * 255 - osg::Vec3f(0, 100, 0)).length(), 1);
}

TEST(Silhouette, AGlowHidesNothingAndTakesNoRoom) {
    const world::Part glow{std::make_shared<world::Material>(world::Material{.alpha = world::Alpha::Add}),
                           {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}},
                           {0, 1, 2}};
    EXPECT_EQ(canopy::silhouetteOf({"glow", {glow}}).area, 0);
    EXPECT_EQ(canopy::spreadOf({"glow", {glow}}), 0);
}

TEST_F(Placements, AModelIdThatTheWorldLacksIsNamed) {
    open(balls);
    EXPECT_THAT([&] { return opened.source->readModel(7); },
                testing::ThrowsMessage<std::out_of_range>("the world has no model 7: its ids are below 1"));
}

TEST_F(Placements, ARowGivesPositionTurnScaleAndTeamColour) {
    folder.write("tables/o.csv",
                 "Village\r\nY;X;Model;Z;Heading;Pitch;Roll;Scale;Team Color\r\n"
                 "2;1;..\\ball.obj;;90;;;1,5;#c03020\r\n2;11;ball.obj;7;90;30\r\n2;21;ball.obj;;;;90\r\n");
    open("[Objects o]\nplacements = tables\\o.csv");
    EXPECT_EQ(opened.census().placedObjects, 3);
    const auto at = [&](double x) { return objects({{x, 2}, {x + 10, 3}}).at(0); };
    const auto turns = [&](double x, const osg::Vec3d& from, const osg::Vec3d& to) {
        return (at(x).rotation * from - to).length() < 1e-6;
    };
    EXPECT_EQ(at(1).position, osg::Vec3d(1, 2, 100));
    EXPECT_EQ(at(1).scale, 1.5);
    EXPECT_EQ(at(1).teamColor, (core::Rgba{0xc0, 0x30, 0x20}));
    EXPECT_TRUE(turns(1, {0, 1, 0}, {1, 0, 0}));
    EXPECT_EQ(at(11).position.z(), 7);
    EXPECT_TRUE(turns(11, {0, 1, 0}, {std::sqrt(0.75), 0, 0.5}));
    EXPECT_TRUE(turns(21, {1, 0, 0}, {0, 0, -1}));
    EXPECT_EQ(at(1).model, at(11).model);
    EXPECT_THAT(warnings.lines, IsEmpty());
}

TEST_F(Placements, IdsAreThoseThatSavedGamesHold) {
    folder.write("o.csv", "model,x,y\nball.obj,0,0\nball.obj,200,0\n");
    open(table);
    EXPECT_EQ(objects(core::Rect().grown(9)).at(0).id, 0x9b375ee099af6daeU);
    EXPECT_EQ(objects({{190, -9}, {210, 9}}).at(0).id, 0x0f4eccc3bb6bd21bU);
}

TEST_F(Placements, FilesAreFoundInAnyLetterCase) {
    folder.write("tables/o.csv", "model,x,y\nBALL.Obj,0,0\n");
    open("[Objects o]\nplacements = Tables\\O.CSV\n");
    EXPECT_THAT(opened.source->readModel(objects(squareKilometre).at(0).model)->name, HasSubstr("ball"));
}

TEST_F(Placements, TheyAreFoundByAreaAndSizeUpToTheLimit) {
    std::string rows = "model,x,y,scale\n";
    core::Random random(3);
    for (int i = 0; i < 2000; ++i) {
        rows += "ball.obj";
        for (const float number : {random.between(-499, 499), random.between(-499, 499), random.between(0.1F, 9)}) {
            rows.append(",").append(std::to_string(number));
        }
        rows += '\n';
    }
    folder.write("o.csv", rows + "far.obj,9000,9000,1");
    open(table);
    expectAnswersAgree(*opened.source, 9);
    EXPECT_EQ(opened.source->readObjects({squareKilometre, 0, 2000}).value().size(), 2000);
    EXPECT_FALSE(opened.source->readObjects({squareKilometre, 0, 1999}));
    EXPECT_THAT(warnings.lines, IsEmpty()) << "the distant model was read";
}

TEST_F(Placements, ALoneGiantIsFoundWhateverWasAskedBefore) {
    folder.write("o.csv", "model,x,y,scale\nball.obj,0,0,1\nball.obj,9000,0,100");
    open(table);
    const core::Rect everywhere = core::Rect().grown(1e4);
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(opened.source->readObjects({squareKilometre}).value().size(), 1);
        EXPECT_EQ(opened.source->readObjects({everywhere, 20}).value().size(), 1);
    }
}

TEST_F(Placements, ABadRowNamesItsLineAndColumn) {
    for (const auto& [row, message] : {std::pair{"a,1,2,0,", "o.csv:2: column scale must be from"},
                                       {"a,1e30,2,,", "o.csv:2: column x must be from"},
                                       {"a,1,2,,red", "o.csv:2: column team_color must be a colour"},
                                       {",1,2,,", "o.csv:2: column model is empty"}}) {
        folder.write("o.csv", std::string("model,x,y,scale,team_color\n") + row);
        EXPECT_THAT(test::errorOf([&] { open(table); }), HasSubstr(message));
    }
}

}  // namespace
}  // namespace farshore::sources::worldfile
