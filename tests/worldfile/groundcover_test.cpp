#include <set>

#include "components/sources/open.hpp"
#include "tests/worldfile/fixture.hpp"

namespace farshore::sources::worldfile {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Groundcover = WorldTest;
using Sway = WorldTest;

const std::string grass = "[Scatter grass]\ngroundcover = true\nmodels = ball.obj\nper hectare = 10000\n";
const std::string table = "[Objects o]\nplacements = o.csv\n";
const core::Rect hectare = core::Rect().grown(50);

std::set<float> swaysOf(const std::vector<world::Object>& objects) {
    std::set<float> sways;
    for (const world::Object& object : objects) sways.insert(object.sway);
    return sways;
}

TEST_F(Groundcover, ItIsNeitherAmongTheObjectsNorInTheCanopy) {
    open(grass + "groundcover = false");
    EXPECT_FALSE(opened.source->info().hasGroundcover);
    open(grass);
    EXPECT_TRUE(opened.source->info().hasGroundcover);
    EXPECT_EQ(opened.source->readGroundcover(hectare).size(), 10000);
    EXPECT_EQ(opened.source->readGroundcover({{0, 0}, {32, 32}}).size(), 32 * 32);
    EXPECT_THAT(objects(hectare), IsEmpty());
    EXPECT_THAT(opened.source->readGround({{}, 4, 8}).canopy, IsEmpty());
    EXPECT_TRUE(opened.settings.settings.groundcover.enabled);
    EXPECT_EQ(opened.settings.settings.groundcover.renderingDistance, 90);
}

TEST_F(Groundcover, ItGrowsUpToWallsAndUnderEaves) {
    // A floor from 0 to 10 in x and 0 to 20 in y, under a wider roof. Turned to face east, it lies to the south-east.
    folder.write("shed.obj", "v 0 0 0\nv 10 0 0\nv 10 0 -20\nv -9 5 9\nv 19 5 9\nv 0 5 -29\nf 1 2 3\nf 4 5 6\n");
    folder.write("o.csv", "model,x,y,heading,scale\nshed.obj,0,0,90,2");
    open(table + grass);
    EXPECT_THAT(opened.source->readGroundcover({{0, -20}, {40, 0}}), IsEmpty());
    EXPECT_EQ(opened.source->readGroundcover(hectare).size(), 10000 - 40 * 20);
}

TEST_F(Groundcover, ItIsAsDarkAsItsGroundInEveryQuery) {
    const auto plant = [&](const core::Rect& area) {
        const auto plants = opened.source->readGroundcover(area);
        return std::ranges::min(plants, {}, [](const world::Object& object) { return object.position.length2(); });
    };
    open(grass);
    EXPECT_EQ(plant(hectare).teamColor, core::Rgba());
    open("variation = 1\n" + grass + "[Scatter wood]\nmodels = ball.obj\nscale = 20\nper hectare = 200");
    const core::Rgba shaded = plant(hectare).teamColor;
    EXPECT_NEAR(shaded.g, opened.source->readGround({{}, 2, 1}).tint.at(0).g / 0.75 * 0.67, 2);
    EXPECT_EQ(plant({{-1.5, -3.3}, {7, 2}}).teamColor, shaded);
}

TEST_F(Groundcover, TheDemosIsLightAndKeepsOffBareGround) {
    opened = openWorld("demo", {}, warnings.log);
    const std::set<std::string> bare{"lanes", "sand", "rock", "crags", "reefs", "summit snow"};
    std::size_t most = 0;
    for (double y = -1600; y < -1000; y += 50) {
        const std::vector<world::Object> plants = opened.source->readGroundcover({{150, y}, {200, y + 50}});
        most = std::max(most, plants.size() * 4);
        for (std::size_t i = 0; i < plants.size(); i += 10) {
            const osg::Vec3d& at = plants[i].position;
            EXPECT_TRUE(std::ranges::any_of(
                opened.source->readGround({{at.x(), at.y()}, 0.25, 1}).layers,
                [&](const auto& plane) { return !bare.contains(opened.source->info().layers[plane.layer].name); }));
        }
    }
    EXPECT_GT(most, 4000);
    EXPECT_LT(most, 6200);
}

TEST_F(Sway, AScattersOwnWinsOverItsModels) {
    const std::string mixed = "[Scatter s]\nmodels = ball.obj, builtin:oak, builtin:fir, builtin:bush, builtin:slab\n";
    open(mixed);
    EXPECT_THAT(swaysOf(objects(hectare)), ElementsAre(0, 0.2F, 0.35F));
    open(mixed + "sway = 0.5");
    EXPECT_THAT(swaysOf(objects(hectare)), ElementsAre(0.5F));
    open(grass);
    EXPECT_THAT(swaysOf(opened.source->readGroundcover(hectare)), ElementsAre(1));
    open(grass + "models = builtin:boulder");
    EXPECT_THAT(swaysOf(opened.source->readGroundcover(hectare)), ElementsAre(0));
    EXPECT_THAT(test::errorOf([&] { open(mixed + "sway = 2"); }),
                HasSubstr("w:7: [Scatter s] sway must be from 0 to 1"));
}

TEST_F(Sway, ARowsOwnWinsOverItsModels) {
    folder.write("o.csv", "model,x,y,sway\nball.obj,0,0,\nball.obj,1,0,0.7\nbuiltin:oak,2,0,\nbuiltin:oak,3,0,0");
    open(table);
    for (double x = 0; const float sway : {0.0F, 0.7F, 0.2F, 0.0F}) {
        EXPECT_EQ(objects({{x, 0}, {x + 1, 1}}).at(0).sway, sway);
        ++x;
    }
    folder.write("o.csv", "model,x,y,sway\nball.obj,0,0,-1");
    EXPECT_THAT(test::errorOf([&] { open(table); }), HasSubstr("o.csv:2: column sway must be from 0 to 1"));
}

}  // namespace
}  // namespace farshore::sources::worldfile
