#include <numbers>
#include <set>

#include <gmock/gmock.h>

#include "components/core/random.hpp"
#include "components/sources/tes3/tes3.hpp"
#include "tests/support/dds.hpp"
#include "tests/support/files.hpp"
#include "tests/tes3/writers.hpp"

namespace farshore::sources::tes3 {
namespace {

using namespace write;
using test::errorOf;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr int fromFirstMaster = 1 << 24;
const core::Rect everywhere{{-1e12, -1e12}, {1e12, 1e12}};

struct Game : testing::Test {
    test::TempFolder folder;
    test::Warnings warnings;
    std::string config = "data=.\n";
    OpenedWorld opened;

    Game() {
        folder.write("meshes/square.nif", squareModel(100));
        folder.write("textures/_land_default.dds", targa({{}}));
    }

    void add(const std::string& name, const std::string& file, const std::string& key = "content") {
        folder.write(name, file);
        config += key + '=' + name + '\n';
    }
    const world::WorldSource& open(std::vector<settings::IniFile> user = {}) {
        opened = openConfig(folder.write("openmw.cfg", config), std::move(user), warnings.log);
        return *opened.source;
    }
    [[nodiscard]] std::string openingError() {
        return errorOf([&] { return &open(); });
    }
    [[nodiscard]] std::vector<world::Object> objects() const {
        return opened.source->readObjects({everywhere}).value();
    }
    [[nodiscard]] std::vector<double> eastings() const {
        std::vector<double> values;
        for (const world::Object& found : objects()) values.push_back(found.position.x());
        return values;
    }
    /// The weight at a point of the layer with this texture.
    [[nodiscard]] int weightAt(osg::Vec2d point, const std::string& texture, double spacing = 32) const {
        for (const auto& [layer, weights] : opened.source->readGround({point, spacing, 1}).layers) {
            if (opened.source->info().layers.at(layer).name == "textures/" + texture) return weights[0];
        }
        return 0;
    }
    /// The one model of a game that places `file`.
    std::shared_ptr<const world::Model> modelOf(const std::string& file) {
        config += "content=a.esm\n";
        folder.write("a.esm", plugin({object("thing", file), cell(0, 0, reference(1, "thing", {}))}));
        return open().readModel(0);
    }
};

std::string flat(int units) {
    return heights([units](int, int) { return units; });
}

std::string allTiles(int texture) {
    return tiles([texture](int, int) { return texture; });
}

TEST_F(Game, HeightsFollowASlopeAcrossCellsAtAnyAlignment) {
    const auto slope = [](int x) {
        return land(x, 2, heights([x](int c, int r) { return 16 * (64 * x + c) - 8 * r; }));
    };
    add("a.esm", plugin({slope(-1), slope(0)}));
    const world::WorldSource& source = open();
    for (const core::Grid grid : {core::Grid{{-4096, 16384}, 128, 65}, core::Grid{{-1000.5, 17001}, 37, 50}}) {
        const std::vector<float> found = source.readHeights(grid);
        EXPECT_EQ(source.readGround(grid).heights, found);
        for (int at = 0; at < grid.side * grid.side; ++at) {
            const osg::Vec2d point = grid.point(at % grid.side, at / grid.side);
            ASSERT_NEAR(found[at], point.x() / 8 - (point.y() - 16384) / 16, 0.01);
        }
    }
    EXPECT_EQ(source.info().area.min, osg::Vec2d(-8192, 16384));
    EXPECT_EQ(source.info().area.max, osg::Vec2d(8192, 24576));
    EXPECT_EQ(source.info().highest, 1024);
    const osg::Vec3f normal = source.readGround({{500, 17000}, 32, 1}).normals[0];
    EXPECT_NEAR(normal.x() / normal.z(), -1.0 / 8, 1e-5) << "with no VNML, that of the heights";
}

TEST_F(Game, QuadsSplitFromSouthWestToNorthEast) {
    add("a.esm", plugin({land(0, 0, heights([](int c, int r) { return c == 1 && r == 1 ? 80 : 0; }))}));
    EXPECT_EQ(open().heightAt({64, 64}), 40);
    EXPECT_EQ(opened.source->heightAt({192, 64}), 0);
    EXPECT_EQ(opened.source->heightAt({96, 32}), 20);
}

TEST_F(Game, MissingCellsAndTheWorldsOutsideAreDefaultSeaFloor) {
    const std::string island = flat(400) + allTiles(1);
    add("a.esm", plugin({landTexture("grass", 0, "grass.dds"), land(0, 0, island), land(4, 0, island)}));
    for (const osg::Vec2d corner : {osg::Vec2d(12000, 0), osg::Vec2d(-9000, 0), osg::Vec2d(1e11, -1e11)}) {
        for (const double spacing : {32.0, 2048.0}) {
            const world::Ground ground = open().readGround({corner, spacing, 4});
            EXPECT_THAT(ground.heights, Each(-2048));
            EXPECT_THAT(ground.normals, Each(osg::Vec3f(0, 0, 1)));
            ASSERT_EQ(ground.layers.size(), 1U);
            EXPECT_EQ(opened.source->info().layers[ground.layers[0].layer].name, "textures/_land_default.dds");
            EXPECT_THAT(ground.layers[0].weights, Each(255));
        }
    }
    EXPECT_EQ(opened.source->heightAt({8192, 8192}), 400);
    EXPECT_EQ(opened.census().landCells, 2U);
}

TEST_F(Game, CoarseGridsAverageWhatFineOnesShow) {
    using Triple = std::array<int, 3>;
    add("a.esm", plugin({landTexture("a", 0, "a.dds"), landTexture("b", 1, "b.dds"),
                         land(0, 0, heights([](int c, int) { return c % 2 * 80; }) + tiles([](int c, int) {
                                        return 1 + c % 2;
                                    }) + triples("VNML", [](int c, int) {
                                        return Triple{c % 2 ? -90 : 90, 0, 90};
                                    }) + triples("VCLR", [](int, int r) { return Triple{r % 2 * 200, 10, 20}; }))}));
    const world::Ground fine = open().readGround({{128, 128}, 32, 1});
    EXPECT_EQ(fine.tint[0], (core::Rgba{200, 10, 20}));
    EXPECT_NEAR(fine.normals[0].x(), -std::sqrt(0.5), 1e-5);

    const core::Grid grid{{2048, 2048}, 2048, 3};
    const world::Ground coarse = opened.source->readGround(grid);
    EXPECT_THAT(opened.source->readHeights(grid), Each(FloatNear(40, 0.01F)));
    EXPECT_THAT(coarse.tint, Each(core::Rgba{100, 10, 20}));
    EXPECT_NEAR(coarse.normals[4].z(), 1, 1e-5);
    EXPECT_EQ(weightAt({4096, 4096}, "a.dds", 2048), 128);
    EXPECT_EQ(weightAt({4096, 4096}, "_land_default.dds", 16384), 191) << "the cell is a quarter of the square";
}

// Measured in OpenMW 0.47: tile (9, 6) spans 4736 to 5248 east and 2944 to 3456 north, and fades over 256.
TEST_F(Game, ATexturesPatchLiesWhereOpenMwPutsIt) {
    add("a.esm", plugin({landTexture("red", 0, "red.dds"),
                         land(0, 0, flat(0) + tiles([](int c, int r) { return c == 9 && r == 6 ? 1 : 0; }))}));
    open();
    EXPECT_EQ(weightAt({4864, 3072}, "red.dds"), 255);
    EXPECT_EQ(weightAt({5120, 3328}, "red.dds"), 255);
    EXPECT_EQ(weightAt({4736, 3200}, "red.dds"), 128);
    EXPECT_EQ(weightAt({5000, 3520}, "red.dds"), 64);
    EXPECT_EQ(weightAt({5376, 3200}, "red.dds"), 0);
    EXPECT_EQ(opened.source->info().layers[1].tileSize, 512);
}

TEST_F(Game, HundredsOfLandTexturesAreHalvedToFitInMemory) {
    std::vector<std::string> records{land(0, 0, tiles([](int column, int row) { return 16 * row + column; }))};
    for (int index = 0; index < 256; ++index)
        records.push_back(landTexture(std::to_string(index), index, std::to_string(index) + ".dds"));
    add("a.esm", plugin(records));
    EXPECT_EQ(open().info().layerTextureSize, 512);
    add("b.esp", plugin({landTexture("more", 0, "more.dds"), land(1, 0, allTiles(1))}));
    EXPECT_EQ(open().info().layerTextureSize, 256);
}

TEST_F(Game, LayersAddUpOnAnyGrid) {
    core::Random random(1);
    const auto any = [&](int, int) { return static_cast<int>(random.bits() % 3); };
    add("a.esm", plugin({landTexture("a", 0, "a.dds"), landTexture("b", 1, "b.dds"), land(0, 0, tiles(any)),
                         land(-1, 0, tiles(any)), land(0, -1, tiles(any))}));
    open();
    for (double spacing = 20; spacing < 50000; spacing *= 1.7) {
        const core::Grid grid{osg::Vec2d(random.between(-9, -3), random.between(-9, -3)) * spacing, spacing, 12};
        std::vector<float> sums(grid.count());
        for (const auto& [layer, weights] : opened.source->readGround(grid).layers) {
            std::ranges::transform(sums, weights, sums.begin(), std::plus());
        }
        EXPECT_THAT(sums, Each(FloatNear(255, 1))) << spacing;
    }
}

TEST_F(Game, EachFileHasItsOwnTextureIndicesAndLaterLandWins) {
    add("a.esm", plugin({landTexture("Sand", 0, "sand.dds"), land(0, 0, allTiles(1)), land(1, 0, flat(8)),
                         land(2, 0, flat(8))}));
    add("b.esp",
        plugin({landTexture("mud", 0, "mud.dds"), landTexture("sand", 5, "new.dds"), land(1, 0, flat(16) + allTiles(1)),
                land(2, 0, field("DELE", bytes(0))), land(3, 0, allTiles(9))},
               {"A.ESM"}));
    EXPECT_EQ(open().heightAt({12000, 4000}), 16);
    EXPECT_EQ(opened.source->heightAt({20000, 4000}), -2048);
    EXPECT_EQ(weightAt({4000, 4000}, "new.dds"), 255);
    EXPECT_EQ(weightAt({12000, 4000}, "mud.dds"), 255);
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("b.esp: its land uses texture 8")));
}

TEST_F(Game, LaterFilesChangeMoveAndDeleteReferences) {
    const auto at = [](int number, float x) { return reference(number, "Rock", {x, 0, 0}); };
    const auto moved = [&](int number, const std::string& whither, float x) {
        return field("MVRF", bytes(number)) + whither + at(number, x);
    };
    const std::string east = field("CNDT", bytes(1, 0));
    add("a.esm", plugin({object("rock", "square.nif"),
                         cell(0, 0, at(1, 1) + at(2, 2) + at(3, 3) + at(4, 4) + at(5, 5) + at(6, 6)),
                         cell(2, 0, at(2, 17000))}));
    open();
    std::set<world::ObjectId> ids;
    for (const world::Object& found : objects()) ids.insert(found.id);
    EXPECT_EQ(ids.size(), 7U);

    add("b.esp", plugin({cell(0, 0,
                              at(fromFirstMaster + 1, 11) + at(fromFirstMaster + 2, 2) + field("DELE", bytes(0)) +
                                  moved(fromFirstMaster + 3, east, 9003) + moved(fromFirstMaster + 4, east, 9004) +
                                  moved(fromFirstMaster + 5, text("CNAM", "Cellar"), 5) + at(6, 66))},
                        {"a.esm"}));
    add("c.esp", plugin({cell(1, 0, at(2 * fromFirstMaster + 4, 9044))}, {"b.esp", "a.esm"}));
    open();
    EXPECT_THAT(eastings(), UnorderedElementsAre(11, 9003, 9044, 6, 66, 17000));
    EXPECT_EQ(opened.census().placedObjects, 6U);
    for (const world::Object& found : objects()) EXPECT_EQ(ids.contains(found.id), found.position.x() != 66);
}

TEST_F(Game, OnlyVisibleThingsOutdoorsShow) {
    std::string references;
    for (int x = 1; const char* id : {"lamp", "door", "NorthMarker", "guard", "glow", "ruin", "unknown"}) {
        references += reference(x, id, osg::Vec3f(x, 0, 0));
        ++x;
    }
    add("a.esm", plugin({cell(0, 0, references), cell(0, 0, reference(9, "door", {9, 0, 0}), 1),
                         object("lamp", "square.nif", "LIGH"), object("door", "square.nif", "DOOR"),
                         object("NorthMarker", "square.nif"), object("guard", "square.nif", "NPC_"),
                         object("glow", "", "LIGH"), object("ruin", "square.nif")}));
    add("b.esp", plugin({record("STAT", text("NAME", "ruin") + field("DELE", bytes(0)))}));
    open();
    EXPECT_THAT(eastings(), UnorderedElementsAre(1, 2));
    EXPECT_FALSE(opened.source->info().hasGroundcover);
}

TEST_F(Game, GroundcoverIsApartFromTheObjects) {
    const std::string tufts = reference(1, "tuft", {20, 0, 0}) + reference(2, "tuft", {3000, 0, 0});
    add("grass.esp", plugin({object("tuft", "tuft.nif"), cell(0, 0, tufts)}, {"a.esm"}), "groundcover");
    add("a.esm", plugin({object("rock", "square.nif"), cell(0, 0, reference(1, "rock", {1, 0, 0}))}));
    EXPECT_TRUE(open().info().hasGroundcover);
    EXPECT_TRUE(opened.settings.settings.groundcover.enabled);
    EXPECT_THAT(eastings(), ElementsAre(1));
    EXPECT_EQ(objects().at(0).sway, 0);
    EXPECT_EQ(opened.census().placedObjects, 1U);

    const std::vector<world::Object> plants = opened.source->readGroundcover({{0, 0}, {2048, 2048}});
    ASSERT_EQ(plants.size(), 1U);
    EXPECT_EQ(plants[0].position.x(), 20);
    EXPECT_EQ(plants[0].sway, 1);
    EXPECT_THAT(warnings.lines, IsEmpty()) << "the missing model was read";
}

TEST_F(Game, ACrowdOfReferencesMakesACanopy) {
    folder.write("textures/leaf.tga", targa({{0, 200, 0}}));
    folder.write("meshes/tree.nif", squareModel(100, "leaf.tga"));
    std::string trees = reference(999, "rare", {});
    for (int y = 0; y < 20; ++y) {
        for (int x = 0; x < 20; ++x) trees += reference(20 * y + x, "tree", osg::Vec3f(x, y, 0) * 100);
    }
    add("a.esm", plugin({object("tree", "tree.nif"), object("rare", "absent.nif"), cell(0, 0, trees)}));
    const world::Ground ground = open().readGround({{1000, 1000}, 3000, 1});
    EXPECT_THAT(warnings.lines, IsEmpty()) << "the rare model was read";
    EXPECT_NEAR(ground.canopyRadius, 1.25 * 50 * std::numbers::sqrt2, 0.01);
    const core::Rgba middle = opened.source->readGround({{1000, 1000}, 32, 1}).canopy.at(0);
    EXPECT_EQ(middle, (core::Rgba{0, 200, 0, middle.a}));
    EXPECT_GT(middle.a, 80);
    EXPECT_THAT(opened.source->readGround({{4000, 4000}, 32, 16}).canopy, IsEmpty());
}

TEST_F(Game, AReferenceTurnsClockwiseAboutZThenYThenX) {
    constexpr float quarter = std::numbers::pi_v<float> / 2;
    add("a.esm",
        plugin({object("a", "square.nif"), cell(0, 0, reference(1, "a", {1, 2, 3}, {quarter, 0, quarter}, 9))}));
    open();
    const world::Object found = objects().at(0);
    EXPECT_LT((found.rotation * osg::Vec3d(0, 1, 0) - osg::Vec3d(1, 0, 0)).length(), 1e-6);
    EXPECT_LT((found.rotation * osg::Vec3d(1, 0, 0) - osg::Vec3d(0, 0, 1)).length(), 1e-6);
    EXPECT_EQ(found.position, osg::Vec3d(1, 2, 3));
    EXPECT_EQ(found.scale, 2);
}

TEST_F(Game, QueriesHonourAreaRadiusAndLimit) {
    folder.write("meshes/big.nif", squareModel(1000, "absent.dds"));
    add("a.esm", plugin({object("small", "square.nif"), object("big", "big.nif"), object("broken", "absent.nif"),
                         cell(0, 0,
                              reference(1, "small", {0, 0, 0}) + reference(2, "small", {10, 0, 0}, {}, 2) +
                                  reference(3, "big", {20, 0, 0}) + reference(4, "broken", {8192, 0, 0}))}));
    const world::WorldSource& source = open();
    const core::Rect first{{0, 0}, {8192, 8192}};
    EXPECT_EQ(source.readObjects({{{0, 0}, {20, 1}}})->size(), 2U);
    EXPECT_EQ(source.readObjects({first, 88})->size(), 3U);
    EXPECT_EQ(source.readObjects({first, 89})->size(), 2U);
    EXPECT_EQ(source.readObjects({first, 177, 1})->size(), 1U);
    EXPECT_FALSE(source.readObjects({first, 0, 2}));
    EXPECT_THAT(warnings.lines, IsEmpty()) << "no texture is read for a radius, nor any model of another cell";
}

TEST_F(Game, AModelThatCannotBeReadIsOneWarningAndAStandIn) {
    folder.write("meshes/bad.nif", squareModel(1).substr(0, 200));
    EXPECT_FALSE(modelOf("Bad.nif")->parts.empty());
    EXPECT_EQ(objects().size(), 1U);
    opened.readEverything();
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("meshes/bad.nif: at byte")));
}

TEST_F(Game, AModelKeepsItsCollisionAndItsOwnTexture) {
    folder.write("meshes/a.nif", nif({node({1, 2}), shape(3), node({1}, {}, "RootCollisionNode"), square(1)}));
    folder.write("meshes/b.nif", modelWithPixels(0, "abcabc"));
    folder.write("meshes/c.nif", modelWithPixels(9, ""));
    const auto fresh = [&](const char* file) {
        config = "data=.\n";
        return modelOf(file);
    };
    EXPECT_EQ(fresh("a.nif")->collision.value().size(), 6U);
    EXPECT_THAT(fresh("b.nif")->parts.at(0).material->texture->pixels, Each(core::Rgba{'a', 'b', 'c'}));
    EXPECT_THAT(warnings.lines, IsEmpty());
    EXPECT_EQ(fresh("c.nif")->parts.at(0).indices.size(), 6U);
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("c.nif: its own texture")));
}

TEST_F(Game, AnAdditiveShapeIsUnlitAndKeepsItsTexture) {
    folder.write("textures/ray.tga", targa({{0, 0, 0}, {102, 51, 0}}));
    folder.write("meshes/ray.nif", nif({shape(1, {.properties = {2, 4}}), square(1), texturing(3),
                                        sourceTexture("ray.tga"), property("NiAlphaProperty", 0x0d, bytes('\0'))}));
    const auto material = modelOf("ray.nif")->parts.at(0).material;
    EXPECT_EQ(material->alpha, world::Alpha::Add);
    EXPECT_TRUE(material->unlit);
    EXPECT_THAT(material->texture->pixels, ElementsAre(core::Rgba{102, 51, 0}, core::Rgba{0, 0, 0}));
}

TEST_F(Game, LightsShineFromTheirNodeUnlessOffOrNegative) {
    folder.write("meshes/lamp.nif", nif({node({1, 2}), shape(4), node({3}, {.translation = {0, 0, 50}}),
                                         node({}, {.name = "AttachLight", .translation = {1, 2, 3}}), square(1)}));
    const core::Rgba amber{250, 140, 40};
    std::vector<std::string> records;
    std::string references;
    for (int x = 0; const auto& [mesh, flags] :
                    {std::pair{"lamp.nif", 0x11}, {"", 0}, {"lamp.nif", 0x20}, {"lamp.nif", 0x4}, {"", 0x4}}) {
        const std::string id = std::to_string(x);
        records.push_back(record(
            "LIGH", text("NAME", id) + text("MODL", mesh) + field("LHDT", bytes(1.0F, 2, 3, 256, amber, flags))));
        references += reference(x, id, osg::Vec3f(x, 0, 0));
        ++x;
    }
    records.push_back(cell(0, 0, references));
    add("a.esm", plugin(records));
    open();
    EXPECT_THAT(eastings(), UnorderedElementsAre(0, 1, 2, 3));
    EXPECT_EQ(opened.census().placedObjects, 3U);
    const auto modelAt = [&](double x) {
        return opened.source->readModel(opened.source->readObjects({{{x, 0}, {x + 1, 1}}}).value().at(0).model);
    };
    EXPECT_THAT(modelAt(0)->lights, ElementsAre(testing::FieldsAre(osg::Vec3f(1, 2, 53), amber, 256, 1)));
    EXPECT_EQ(modelAt(0), modelAt(0));
    EXPECT_EQ(modelAt(0)->parts.size(), 1U);
    EXPECT_THAT(modelAt(1)->lights, ElementsAre(testing::FieldsAre(osg::Vec3f(), amber, 256, 1)));
    EXPECT_THAT(modelAt(1)->parts, IsEmpty());
    EXPECT_THAT(modelAt(2)->lights, IsEmpty());
    EXPECT_EQ(modelAt(2), modelAt(3));
    EXPECT_THAT(warnings.lines, IsEmpty());
}

TEST_F(Game, AGltfMeshKeepsItsOwnLights) {
    folder.write("meshes/lamp.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "extensionsUsed": ["KHR_lights_punctual"], "nodes": [{"extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "range": 300}]}}})");
    EXPECT_EQ(modelOf("lamp.gltf")->lights.at(0).radius, 300);
}

TEST_F(Game, AModelCountsAsLargeAsTheSphereRoundItsBoxAndAQuarterMore) {
    folder.write(
        "meshes/cross.nif",
        nif({node({1, 2, 3, 4}), shape(5, {.translation = {100, 0, 0}}), shape(5, {.translation = {0, 100, 0}}),
             shape(5, {.translation = {200, 100, 0}}), shape(5, {.translation = {100, 200, 0}}), square(100)}));
    const auto model = modelOf("cross.nif");
    EXPECT_NEAR(model->bound.radius(), std::hypot(150, 50), 0.01);
    EXPECT_NEAR(model->radius(), 1.25 * std::hypot(150, 150), 0.01);
    EXPECT_EQ(opened.source->readObjects({everywhere, 265})->size(), 1U);
    EXPECT_EQ(opened.source->readObjects({everywhere, 266})->size(), 0U);
}

TEST_F(Game, ADistMeshIsTheFarLevel) {
    folder.write("meshes/square_dist.nif", squareModel(200));
    const auto model = modelOf("square.nif");
    ASSERT_EQ(model->parts.size(), 2U);
    EXPECT_EQ(model->parts[0].furthest, 12288);
    EXPECT_EQ(model->parts[1].nearest, 12288);
    EXPECT_EQ(opened.source->readObjects({everywhere, model->radius()})->size(), 1U);
}

TEST_F(Game, AModelOfAnyFormatMayHaveADistMesh) {
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
    folder.write("meshes/a.obj", triangle);
    folder.write("meshes/a_dist.obj", triangle);
    EXPECT_EQ(modelOf("a.obj")->parts.at(1).nearest, 12288);
}

TEST_F(Game, NamesAreInTheConfiguredCodePage) {
    config += "encoding=win1251\n";
    folder.write("meshes/дуб.nif", squareModel(1, "\xe4.tga"));
    folder.write("textures/д.tga", targa({{1, 2, 3}}));
    EXPECT_EQ(modelOf("\xe4\xf3\xe1.nif")->parts.at(0).material->texture->at(0, 0), (core::Rgba{1, 2, 3}));
}

TEST_F(Game, TheSettingsLimitTheSizeOfTextures) {
    folder.write("meshes/a.nif", squareModel(1, "a.dds"));
    folder.write("textures/a.dds", test::noiseDds(512, 512, "DXT1", 10));
    folder.write("settings.cfg", "[Paging]\nmax texture size = 64");
    const world::Texture texture = modelOf("a.nif")->parts.at(0).material->texture;
    EXPECT_EQ(texture.original->readBlocks().value().levels.front().width, 64);
}

TEST_F(Game, NormalMapsAreFoundByNameWhenTheSettingsAsk) {
    const core::Rgba top{255, 0, 0};
    folder.write("textures/a.tga", targa({top, {}}));
    folder.write("textures/a_n.tga", targa({{1, 1, 1}}));
    folder.write("textures/a_bumps.tga", targa({{128, 200, 255}}));
    folder.write("meshes/a.nif", squareModel(1, "a.tga"));
    add("land.esm", plugin({landTexture("a", 0, "a.tga"), land(0, 0, allTiles(1))}));
    EXPECT_EQ(modelOf("a.nif")->parts.at(0).material->normalMap, nullptr);
    EXPECT_THAT(opened.source->readLayer(1).normalMap.pixels, IsEmpty());
    EXPECT_EQ(opened.source->readLayer(1).color.at(0, 0), top) << "OpenMW has a texture's top to the south";

    folder.write("settings.cfg",
                 "[Shaders]\nauto use object normal maps = true\nauto use terrain normal maps = true\n"
                 "normal height map pattern = _bumps");
    const auto normalMap = open().readModel(0)->parts.at(0).material->normalMap;
    ASSERT_NE(normalMap, nullptr);
    EXPECT_EQ(normalMap->at(0, 0), (core::Rgba{128, 55, 255}));
    EXPECT_THAT(opened.source->readLayer(1).normalMap.pixels, ElementsAre(core::Rgba{128, 200, 255}));
}

TEST_F(Game, ItsSettingsLieOverTheWorldsAndUnderTheUsers) {
    add("a.esm", plugin({land(0, 0, ""), land(29, 39, "")}));
    open();
    EXPECT_TRUE(opened.settings.settings.terrain.distantTerrain);
    EXPECT_EQ(opened.settings.settings.camera.viewingDistance, 50 * 8192);

    folder.write("settings.cfg", "[Camera]\nviewing distance = 9000\nfield of view = 70");
    open({settings::parseIni("[Camera]\nfield of view = 80", "user")});
    EXPECT_EQ(opened.settings.settings.camera.viewingDistance, 9000);
    EXPECT_EQ(opened.settings.settings.camera.fieldOfView, 80);
}

TEST_F(Game, AMissingMasterOrFileIsNamed) {
    add("b.esp", plugin({}, {"Tribunal.esm"}));
    EXPECT_THAT(openingError(), HasSubstr("openmw.cfg:2: b.esp needs its master \"Tribunal.esm\""));
    config = "data=.\ncontent=c.esp";
    EXPECT_THAT(openingError(), HasSubstr("openmw.cfg:2: \"c.esp\" is in none of"));
}

TEST_F(Game, ACorruptRecordNamesFileOffsetAndRecord) {
    add("a.esm", plugin({land(0, 0, field("VNML", "short"))}));
    EXPECT_THAT(openingError(), HasSubstr("a.esm: at byte 376, in LAND: "));
    folder.write("a.esm", plugin({cell(0, 0, reference(1, "a", {std::nanf(""), 0, 0}))}));
    EXPECT_THAT(openingError(), AllOf(HasSubstr("in CELL"), HasSubstr("out of range")));
}

TEST_F(Game, EveryTruncationOfAContentFileIsAnErrorAndNoChangedByteIsWorse) {
    const std::string whole =
        plugin({record("GMST", "skipped"), landTexture("a", 0, "a.dds"), object("a", "square.nif"),
                cell(0, 0, reference(1, "a", {}, {}, 2)), land(0, 0, "")});
    add("a.esm", whole);
    for (std::size_t at = 0; at < whole.size(); ++at) {
        folder.write("a.esm", whole.substr(0, at));
        EXPECT_THAT(openingError(), HasSubstr("a.esm: ")) << at;
        folder.write("a.esm", whole.substr(0, at) + '\x7f' + whole.substr(at + 1));
        EXPECT_NO_THROW(static_cast<void>(errorOf([&] { return open().readObjects({everywhere}); }))) << at;
    }
}

TEST_F(Game, LandIsReadWhenAskedForAndAFileThatHasGoneIsOneErrorForAllItsCells) {
    add("a.esm", plugin({land(0, 0, flat(8)), land(5, 0, flat(8))}));
    open();
    const auto errorIn = [&](int cell) {
        return errorOf([&] { return opened.source->heightAt({cell * 8192.0 + 99, 99}); });
    };
    std::filesystem::resize_file(folder.path() / "a.esm", 10);
    EXPECT_THAT(errorIn(0), HasSubstr("a.esm: has been cut short"));
    EXPECT_EQ(errorIn(0), errorIn(5));
    std::filesystem::remove(folder.path() / "a.esm");
    EXPECT_THAT(errorIn(0), HasSubstr("a.esm: cannot be read: No such file"));
    EXPECT_EQ(errorIn(0), errorIn(5));
}

TEST_F(Game, TheExampleSuiteOpens) {
    SKIP_WITHOUT_REAL_DATA();
    const std::string suite = test::realData("tes3/example-suite").string();
    config = "data=" + suite + "/game_template/data\ndata=" + suite +
             "/the_hub/data\ncontent=template.omwgame\ncontent=the_hub.omwaddon";
    open();
    opened.readEverything();
    EXPECT_THAT(warnings.lines, IsEmpty());
    EXPECT_EQ(opened.census().landCells, 26U);
    EXPECT_EQ(objects().size(), 25U) << "26 references outdoors, one of them a marker";
    EXPECT_EQ(opened.source->heightAt({0, 0}), -29 * 8);
    const world::Object museum = opened.source->readObjects({{{8429, -3106}, {8431, -3104}}}).value().at(0);
    EXPECT_THAT(opened.source->readModel(museum.model)->collision.value(), testing::Not(IsEmpty()));
}

}  // namespace
}  // namespace farshore::sources::tes3
