#include "components/sources/assets/library.hpp"
#include "components/sources/heightfield.hpp"
#include "components/sources/open.hpp"
#include "components/sources/worldfile/starter.hpp"
#include "tests/worldfile/fixture.hpp"

namespace farshore::sources::worldfile {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using WorldFile = WorldTest;

constexpr const char* asciiGrid =
    "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 100\n40 40 40\n40 40 40\n40 40 40\n";

TEST_F(WorldFile, TheDemoOpensCleanlyWithAVillageAndTrees) {
    opened = openWorld("demo", {}, warnings.log);
    EXPECT_TRUE(opened.source->info().start);
    EXPECT_GT(objects(core::Rect().grown(2000), 12).size(), opened.census().placedObjects);
    EXPECT_GT(opened.census().placedObjects, 0);
    EXPECT_THAT(warnings.lines, IsEmpty());
    EXPECT_THAT(opened.settings.errors, IsEmpty());
}

TEST_F(WorldFile, TheStarterFileLooksAsItsBareRasterDoes) {
    const std::string name = "côte #1.asc";
    const OpenedWorld bare = openWorld(folder.write(name, asciiGrid), {}, warnings.log);
    warnings.lines.clear();
    opened = openWorld(folder.write("new.FARSHORE", starterText(name, bare.survey->extent())), {}, warnings.log);
    EXPECT_THAT(warnings.lines, IsEmpty());
    EXPECT_NEAR(opened.source->heightAt({0, 0}), 40, 0.5);
    ASSERT_GT(bare.source->info().layers.size(), 3);
    const core::Grid grid{{-150, -150}, 10, 30};
    for (const auto& [layer, plane] : bare.source->readGround(grid).layers) {
        EXPECT_EQ(weights(layer, grid), std::vector<int>(plane.begin(), plane.end()));
    }
    EXPECT_EQ(objects(grid.area()).size(), bare.source->readObjects({grid.area()})->size());
}

TEST_F(WorldFile, MissingHeightsNameTheLineThatAsksForThem) {
    const auto file = folder.write("w.farshore", "[World]\nheights = gone.tif");
    EXPECT_THAT(test::errorOf([&] { return openWorld(file, {}, warnings.log); }),
                testing::ContainsRegex("w.farshore:2: .*gone.tif"));
}

TEST_F(WorldFile, AnyGroundSectionRemovesTheDefaultLayersAndForests) {
    const core::Rect area = core::Rect().grown(300);
    openText("[World]\nheights = h");
    const std::size_t trees = objects(area).size();
    EXPECT_GT(trees, 100);
    openText("[World]\nheights = h\n[Scatter mine]\nmodels = ball.obj\non = Grass, forest");
    EXPECT_GT(objects(area).size(), trees);
    open("");
    EXPECT_EQ(opened.source->info().layers.size(), 1);
    EXPECT_THAT(objects(area), IsEmpty());
}

TEST_F(WorldFile, TheDefaultBeachFollowsTheSeaLevel) {
    const auto ground = [&](const std::string& seaLevel, double height) {
        land->height = [height](double, double) { return height; };
        land->facts.lowest = height - 1;
        openText("[World]\nheights = h\nsea level = " + seaLevel);
        return opened.source->info().layers[opened.source->readGround({}).layers.back().layer].name;
    };
    EXPECT_EQ(ground("300", 299), "sand");
    EXPECT_NE(ground("None", 0), "sand");
    EXPECT_FALSE(opened.source->info().seaLevel);
}

TEST_F(WorldFile, HighCountryHasForestsInItsValleysAndSnowOnItsPeaks) {
    std::string grid = "ncols 8\nnrows 8\nxllcorner 0\nyllcorner 0\ncellsize 1000\n";
    for (int sample = 0; sample < 8 * 8; ++sample) grid += sample % 8 < 4 ? "3500 " : "5500 ";
    const OpenedWorld bare = openWorld(folder.write("tibet.asc", grid), {}, warnings.log);
    const auto starter = folder.write("tibet.farshore", starterText("tibet.asc", bare.survey->extent()));
    for (const OpenedWorld& world : {bare, openWorld(starter, {}, warnings.log)}) {
        opened = world;
        const int snow = static_cast<int>(world.source->info().layers.size()) - 1;
        EXPECT_EQ(weightAt(snow, -3000, 0), 0);
        EXPECT_EQ(weightAt(snow, 3000, 0), 255);
        EXPECT_GT(objects({{-3500, -500}, {-2500, 500}}, 5).size(), 1000);
    }
}

TEST_F(WorldFile, AWorldSetsItsOwnViewUnderItsSettingsSections) {
    land->facts.area = {{-40000, -55500}, {40000, 55500}};
    open("");
    EXPECT_TRUE(opened.settings.settings.terrain.distantTerrain);
    EXPECT_EQ(opened.settings.settings.camera.viewingDistance, 100000);
    land->facts.area = {{-12000, -9000}, {12000, 9000}};
    open("");
    EXPECT_EQ(opened.settings.settings.camera.viewingDistance, 2 * 30000);
    land->facts.area = core::Rect().grown(500);
    open("[camera]\nnear clip = 0.5");
    EXPECT_EQ(opened.settings.settings.camera.viewingDistance, 20000);
    EXPECT_EQ(opened.settings.settings.camera.nearClip, 0.5);
    EXPECT_EQ(opened.census().landCells, 8 * 8);
}

TEST_F(WorldFile, CellsShrinkToSuitFineData) {
    for (const auto& [spacing, cell] : {std::pair{90.0, 128}, {2, 128}, {1, 64}, {0.3, 16}}) {
        land->facts.sampleSpacing = spacing;
        open("");
        EXPECT_EQ(opened.source->info().cellSize, cell);
    }
    openText("[World]\nheights = h\nCell_Size = 50\ntexture size = 64\neye = 1, 2, 3\nlook at = 4,5,6");
    EXPECT_EQ(opened.source->info().cellSize, 50);
    EXPECT_EQ(opened.source->info().layerTextureSize, 64);
    EXPECT_EQ(opened.source->info().start->eye, osg::Vec3d(1, 2, 3));
    EXPECT_EQ(opened.source->info().start->target, osg::Vec3d(4, 5, 6));
}

TEST_F(WorldFile, ALayerIsAColourOrATextureThatItTints) {
    writeImage("my art/été.tga", 1, {{200, 100, 50}});
    open("[Ground a]\ntexture = \"my art\\été.tga\"\nnormal map = my art/été.tga\ncolour = #f80\nsize = 2,5");
    EXPECT_THAT(opened.source->readLayer(0).color.pixels, ElementsAre(core::Rgba{0, 0, 255}));
    EXPECT_THAT(opened.source->readLayer(1).color.pixels, ElementsAre(core::Rgba{200, 53, 0}));
    EXPECT_THAT(opened.source->readLayer(1).normalMap.pixels, ElementsAre(core::Rgba{200, 100, 50}));
    EXPECT_EQ(opened.source->info().layers[1].tileSize, 2.5);
    EXPECT_EQ(opened.source->info().layerTextureSize, 1024);
}

TEST_F(WorldFile, ABuiltinTextureBringsItsNormalMap) {
    open("[Ground a]\ntexture = Builtin:Sand");
    EXPECT_EQ(opened.source->info().layerTextureSize, 512);
    EXPECT_THAT(opened.source->readLayer(1).normalMap.pixels, testing::Not(IsEmpty()));
}

TEST_F(WorldFile, AMissingFileIsOneWarningOnFirstUseAndAStandIn) {
    open("[Ground a]\ntexture = a.png\nmask = b.png\n[Scatter s]\nmodels = c.glb");
    EXPECT_THAT(warnings.lines, IsEmpty());
    opened.readEverything();
    EXPECT_EQ(opened.source->readLayer(1).color.pixels, assets::standInImage().pixels);
    EXPECT_THAT(objects(core::Rect().grown(100)), testing::Not(IsEmpty()));
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("a.png"), HasSubstr("b.png"), HasSubstr("c.glb")));
    EXPECT_THAT(warnings.lines.back(), HasSubstr("wanted by w:9"));
}

TEST_F(WorldFile, NothingIsIgnoredInSilence) {
    open("slpoe = 0 30\ncolor = #fff\n[Scater s]\n[Terain]\n[Lak tarn]\nlevel = 3");
    EXPECT_THAT(warnings.lines,
                testing::UnorderedElementsAre("w:5: [Ground blue] has no key \"slpoe\"; did you mean \"slope\"?",
                                              "w:6: [Ground blue] color replaces the one on line 4",
                                              HasSubstr("did you mean \"Scatter\""),
                                              HasSubstr("did you mean \"Terrain\""), HasSubstr("w:9: [Lak tarn]")));
}

TEST_F(WorldFile, AKeyOfASettingsSectionThatIsNoSettingGetsOneWarning) {
    open("[Terrain]\nlod factr = 2\nbanana = 3\ndebug chunks = yes");
    EXPECT_THAT(warnings.lines,
                ElementsAre(HasSubstr("did you mean [Terrain] lod factor?"), "w:7: [Terrain] banana is not a setting"));
    EXPECT_THAT(opened.settings.warnings, IsEmpty());
    EXPECT_TRUE(opened.settings.settings.terrain.debugChunks);
}

TEST_F(WorldFile, AnErrorNamesThePlaceAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"height = 9 2", "w:5: [Ground blue] height must be two numbers with a space between, the lower first"},
        {"height = 2 1,400", "w:5: [Ground blue] height is ambiguous"},
        {"slope = 0 120", "w:5: [Ground blue] slope must be within 0 to 90"},
        {"patches = 100 40", "w:5: [Ground blue] patches must be a size"},
        {"size = nan", "w:5: [Ground blue] size must be a number"},
        {"color = green", "w:5: [Ground blue] color must be a colour"},
        {"texture = builtin:gras", "w:5: \"gras\" is not built in; did you mean \"grass\"?"},
        {"[Ground bare]", "w:5: [Ground bare] needs a texture or a color"},
        {"[Scatter s]\nmodel = a", "w:6: [Scatter s] has no key \"model\"; did you mean \"models\"?"},
        {"[Scatter s]\nmodels = a\non = bleu", "w:7: [Scatter s] on: there is no layer \"bleu\"; did you mean"},
        {"[Scatter s]\nmodels = a\nper hectare = 1e12", "w:7: [Scatter s] per hectare must be from 0 to 100000"},
        {"[Scatter s]\nmodels = a\nscale = 0", "w:7: [Scatter s] scale must be one or two numbers"},
        {"[Scatter s]\nmodels = a\nscale = 1,2", "w:7: [Scatter s] scale must be one number with a point, or two"},
        {"[World]\nsea level = 50000", "w:6: [World] sea level must be from -30000 to 30000"},
        {"[World]\nheight range = 5 5", "w:6: [World] height range must be two different heights"},
        {"[World]\nheight range = 0 65535", "w:6: [World] height range must be two different heights within 30000"},
        {"[Objects o]\nplacements = gone.csv", "gone.csv: cannot be read"},
        {"[World]\neye = 1 2 3", "w:1: [World] needs the key \"look at\""},
        {"[World]\ntexture size = 500", "w:6: [World] texture size must be a power of two"},
        {"[World]\nencoding = png", "w:6: [World] encoding must be plain, terrarium or terrain-rgb"},
    };
    for (const auto& example : cases) {
        EXPECT_THAT(test::errorOf([&] { open(example.first); }), HasSubstr(example.second));
    }
    EXPECT_THAT(test::errorOf([&] { openText(""); }), HasSubstr("needs a [World] section"));
}

}  // namespace
}  // namespace farshore::sources::worldfile
