#include <cmath>
#include <cstdio>

#include "components/core/files.hpp"
#include "components/sources/heightfield.hpp"
#include "components/sources/open.hpp"
#include "components/sources/worldfile/channel.hpp"
#include "components/world/waters.hpp"
#include "tests/worldfile/fixture.hpp"

namespace farshore::sources::worldfile {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string tarn = "[Lake tarn]\noutline = -100 -100, 100 -100, 100 100, -100 100\n";

class Water : public WorldTest {
protected:
    [[nodiscard]] const world::WorldInfo& info() const { return opened.source->info(); }
    [[nodiscard]] float heightAt(double x, double y) const { return opened.source->heightAt({x, y}); }
    [[nodiscard]] const std::vector<osg::Vec3d>& line(int river = 0) const { return info().rivers.at(river).line; }

    void expectNeverRises() const {
        for (std::size_t i = 1; i < line().size(); ++i) ASSERT_LE(line()[i].z(), line()[i - 1].z()) << i;
    }
};

TEST_F(Water, ALakeOnFlatGroundGetsItsLevelABedAndARim) {
    open(tarn);
    ASSERT_EQ(info().lakes.size(), 1);
    EXPECT_EQ(info().lakes[0].name, "tarn");
    EXPECT_EQ(info().lakes[0].level, 100);
    EXPECT_NEAR(heightAt(0, 0), 92, 0.1);
    EXPECT_NEAR(heightAt(100, 0), 100, 0.05);
    for (int x = 98; x > 56; x -= 2) EXPECT_LT(heightAt(x - 2, 0), heightAt(x, 0));
    EXPECT_NEAR(heightAt(103.5, 0), 100.3, 0.02);
    EXPECT_EQ(heightAt(117, 0), 100);
    EXPECT_EQ(opened.survey->surveyedAt({0, 0}), 100);
    EXPECT_THAT(warnings.lines, IsEmpty());
}

TEST_F(Water, IslandsAndDeepsStay) {
    land->height = [](double x, double y) { return std::hypot(x, y) < 20 ? 104 : x > 30 && x < 60 ? 70 : 101; };
    open(tarn + "level = 100");
    EXPECT_EQ(heightAt(0, 0), 104);
    EXPECT_EQ(heightAt(45, 0), 70);
    EXPECT_LT(heightAt(-45, 0), 95);
}

TEST_F(Water, AChannelHasItsDepthWaterlineAndBanks) {
    land->height = [](double, double y) { return 100 + y / 4; };  // One bank is cut, and one built.
    open("[River r]\nline = -500 0 105, 500 0 95\nwidth = 20\nspeed = 2.5");
    EXPECT_EQ(info().rivers.at(0).speed, 2.5);
    EXPECT_EQ(line().size(), 101);
    EXPECT_NEAR(heightAt(0, 0), 98, 0.01);
    for (const int side : {-1, 1}) {
        EXPECT_NEAR(heightAt(0, 10 * side), 100, 0.01);
        EXPECT_NEAR(heightAt(0, 13 * side), 100.6, 0.01);
        EXPECT_FLOAT_EQ(heightAt(0, 44 * side), 100 + 11 * side);
    }
    for (int y = -200; y < 200; ++y) ASSERT_NEAR(heightAt(0, y / 4.0), heightAt(0, (y + 1) / 4.0), 0.25) << y;
}

TEST_F(Water, EveryGridHasTheSameBedsAndNoSteps) {
    land->height = [](double x, double y) { return 100 - x / 20 + std::sin(y / 30); };
    open(tarn + "[River r]\nline = -400 0, -150 60, -260 110, 0 0, 300 -200\nwidth = 16");
    for (const double spacing : {2.0, 16.0, 128.0}) {
        const core::Grid grid{{-330, -40}, spacing, 129};
        const std::vector<float> heights = opened.source->readHeights(grid);
        EXPECT_EQ(heights, opened.source->readGround(grid).heights);
        for (int row = 0; row < grid.side; ++row) {
            for (int column = 0; column < grid.side; ++column) {
                const osg::Vec2d point = grid.point(column, row);
                ASSERT_EQ(heights[grid.index(column, row)], opened.source->heightAt(point));
            }
        }
    }
    for (int y = -400; y < 1600; ++y) ASSERT_NEAR(heightAt(-200, y / 10.0), heightAt(-200, (y + 1) / 10.0), 0.2) << y;
}

TEST_F(Water, ARiverFallsThroughAHillToTheSea) {
    land->height = [](double x, double) { return -x / 20 + (std::abs(x + 500) < 50 ? 10 : 0); };
    open("[River r]\nline = -1000 0, 800 0");
    expectNeverRises();
    EXPECT_NEAR(line().front().z(), 49.5, 1e-3);
    EXPECT_EQ(line().back().z(), 0);
    EXPECT_NEAR(line().back().x(), 20, 5.1);
    EXPECT_NEAR(heightAt(-500, 0), 27 - 1, 0.5);
    for (const double y : {0.0, 6.5, 12.0}) EXPECT_LE(heightAt(10, y), -0.5) << "no bank stands in the sea";
    EXPECT_THAT(warnings.lines, IsEmpty());
}

TEST_F(Water, ARiverEndsAtTheLevelOfItsLake) {
    open(tarn + "[River r]\nline = -600 0 110, -50 0 104");
    expectNeverRises();
    EXPECT_EQ(line().back().z(), 100);
    EXPECT_LT(heightAt(-85, 6.5), 99);
}

TEST_F(Water, ATributaryMeetsItsRiverAndDoesNotDamIt) {
    open("[River side]\nline = 0 300 103, 0 0 101\n[River main]\nline = -500 0 100, 500 0 96\nwidth = 20");
    EXPECT_NEAR(line().back().z(), 98, 0.01);
    for (int x = -30; x <= 30; ++x) EXPECT_LT(heightAt(x, 0), 96.2);
}

TEST_F(Water, CornersAreRoundedAndPointsHalfAWidthApart) {
    open("[River r]\nline = -300 0, 0 0, 0 300\nwidth = 20");
    EXPECT_EQ(line().front(), osg::Vec3d(-300, 0, 99.4));
    for (std::size_t i = 2; i < line().size(); ++i) {
        const osg::Vec3d before = line()[i - 1] - line()[i - 2];
        const osg::Vec3d after = line()[i] - line()[i - 1];
        EXPECT_NEAR(after.length(), 10, 0.2);
        EXPECT_GT(before * after / before.length() / after.length(), std::cos(osg::DegreesToRadians(20.0)));
    }
}

TEST_F(Water, ALineDrawnUphillIsTurnedRoundAndCutToTheWorld) {
    land->height = [](double x, double) { return 200 + x / 100; };
    open("[River r]\nline = 9000 0, 90000 0");
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("w:6: [River r] line: runs uphill")));
    EXPECT_NEAR(line().front().x(), 10000, 1e-6);
    EXPECT_NEAR(line().back().x(), 9000, 1e-6);
    expectNeverRises();
}

TEST_F(Water, ScatterKeepsOutUnlessItIsOfTheShores) {
    const std::string waters = tarn + "[River r]\nline = -300 200, 300 200\nwidth = 20\n";
    const auto wet = [](const world::Object& object) {
        const osg::Vec3d& at = object.position;
        return std::max(std::abs(at.x()), std::abs(at.y())) < 99.5 || std::abs(at.y() - 200) < 10;
    };
    open(waters +
         "[Scatter s]\nmodels = ball.obj\nper hectare = 500\n[Scatter g]\nmodels = ball.obj\ngroundcover = on");
    EXPECT_GT(objects(core::Rect().grown(250)).size(), 9000);
    EXPECT_EQ(std::ranges::count_if(objects(core::Rect().grown(250)), wet), 0);
    EXPECT_THAT(opened.source->readGroundcover(core::Rect().grown(60)), IsEmpty());
    const world::Ground ground = opened.source->readGround({{0, 0}, 150, 2});
    EXPECT_EQ(ground.canopy.at(0).a, 0);
    EXPECT_GT(ground.canopy.at(1).a, 0);

    open(waters + "[Scatter reeds]\nmodels = ball.obj\nmask = builtin:shores");
    EXPECT_NEAR(std::ranges::count_if(objects(core::Rect().grown(250)), wet), 250, 25);  // 5 hectares.
    EXPECT_THAT(objects({{150, -100}, {250, 100}}), IsEmpty());
}

TEST_F(Water, TheDefaultLayersPaintBedsWithGravel) {
    openText("[World]\nheights = h\n" + tarn + "[River r]\nline = -300 200, 300 200\nwidth = 20");
    const auto gravel =
        static_cast<int>(std::ranges::find(info().layers, "gravel", &world::GroundLayer::name) - info().layers.begin());
    EXPECT_EQ(weightAt(gravel, 0, 0), 255);
    EXPECT_EQ(weightAt(gravel, 0, 210), 255);
    EXPECT_EQ(weightAt(gravel, 0, 150), 0);
    EXPECT_EQ(weightAt(gravel, 0, 220), 0);
}

TEST_F(Water, FaultsNameTheirLineAndCause) {
    for (const auto& [text, message] : std::initializer_list<std::pair<std::string, std::string>>{
             {"[Lake a]\nlevel = 3", "w:5: [Lake a] needs the key \"outline\""},
             {"[Lake a]\noutline = 0 0, 9 9", "w:6: [Lake a] outline must be a vector file, or three or more points"},
             {"[Lake a]\noutline = 0 0, 9 9 9, 0 9", "got \"9 9 9\""},
             {"[Lake a]\noutline = 2e4 0, 3e4 0, 3e4 9", "w:6: [Lake a] outline: lies outside the world"},
             {"[Lake a]\noutline = 2024 survey.shp", "2024 survey.shp: no such file"},
             {"[River a]\nline = 0 0 5, 9 9", "give every point a z, or none"},
             {"[River a]\nline = 0 0 1e9, 9 9 0", "heights must lie within"},
             {"[River a]\nline = 5 5, 5 5", "under a metre across"},
             {"[River a]\nline = 0 0, 9 9\nwidth = 0", "w:7: [River a] width must be from 1"}}) {
        EXPECT_THAT(test::errorOf([&] {
                        open(text);
                        return 0;
                    }),
                    HasSubstr(message));
    }
}

TEST_F(Water, OnlyWhatAsksHasContactFoamAndTheRestCostsNothing) {
    folder.write("a.csv", "model,x,y,contact_foam\nball.obj,1,0,\nball.obj,2,0,no\n");
    folder.write("b.csv", "model,x,y,contact foam\nball.obj,3,0,TRUE\nball.obj,4,0,\n");
    const std::string plain = "[Scatter plain]\nmodels = ball.obj\n";
    open(plain);
    EXPECT_FALSE(info().hasContactFoam);
    open(plain + "[Objects a]\nplacements = a.csv\ncontact foam = true\n[Objects b]\nplacements = b.csv");
    EXPECT_TRUE(info().hasContactFoam);
    const world::ObjectQuery query{.area = core::Rect().grown(256), .limit = 2000, .onlyContactFoam = true};
    land->lookUps = 0;
    std::vector<double> xs;
    const std::vector<world::Object> found = opened.source->readObjects(query).value();
    for (const world::Object& object : found) xs.push_back(object.position.x());
    EXPECT_THAT(xs, testing::UnorderedElementsAre(1, 3));
    EXPECT_EQ(land->lookUps, 2);
    EXPECT_EQ(std::ranges::count(objects(query.area), true, &world::Object::contactFoam), 2);

    open(plain + "contact foam = true");
    EXPECT_TRUE(info().hasContactFoam);
    EXPECT_TRUE(opened.source->readObjects(query).value().at(0).contactFoam);
    EXPECT_THAT(warnings.lines, IsEmpty());

    folder.write("a.csv", "model,x,y,contact_foam\nball.obj,1,0,lots\n");
    EXPECT_THAT(test::errorOf([&] {
                    open("[Objects a]\nplacements = a.csv");
                    return 0;
                }),
                HasSubstr("a.csv:2: column contact_foam must be true or false"));
}

TEST_F(Water, TheDemosPondAndRiverLieInTheirBeds) {
    opened = openWorld("demo", {}, warnings.log);
    EXPECT_TRUE(info().hasContactFoam);
    EXPECT_EQ(line().back().z(), 0);
    for (const osg::Vec3d& point : line()) EXPECT_LT(heightAt(point.x(), point.y()), point.z() - 1);
    const world::Waters waters(info());
    const world::LakeShape& pond = waters.lakeShapes().front();
    for (int row = 0; row < pond.grid.side; ++row) {
        for (int column = 0; column < pond.grid.side; ++column) {
            const osg::Vec2d point = pond.grid.point(column, row);
            const double over = opened.source->heightAt(point) - info().lakes[0].level;
            EXPECT_TRUE(std::abs(pond.inside(point) + pond.margin) > 1 || over > 0) << "its edge shows";
            EXPECT_TRUE(pond.inside(point) < 5 || over < -0.5) << "it has no depth";
        }
    }
}

/// Far ground has no channel, so there the shader makes up the depth. Were it another, the water's colour would jump.
TEST(Channel, IsAsDeepAsTheShaderMakesAFarRiver) {
    const std::string shader(core::embeddedFile("shaders/water/river.vert").value());
    const std::string formula = shader.substr(shader.find("clamp("));
    double share = 0;
    double least = 0;
    double most = 0;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the count says whether all three were read.
    ASSERT_EQ(std::sscanf(formula.c_str(), "clamp(%lf * width * metresPerUnit, %lf, %lf)", &share, &least, &most), 3);
    for (const double width : {1, 12, 30, 500})
        EXPECT_DOUBLE_EQ(-Channel(width).heightAt(0), std::clamp(share * width, least, most)) << width;
}

}  // namespace
}  // namespace farshore::sources::worldfile
