#include "components/sources/assets/library.hpp"
#include "components/sources/procedural/builtin.hpp"
#include "tests/scene/stage.hpp"
#include "tests/support/files.hpp"

namespace farshore::test {
namespace {

/// A small model is merged into its chunk where batching pays, and instanced where it does not.
struct SmallModels : Stage, testing::WithParamInterface<bool> {
    SmallModels() {
        settings.camera.viewingDistance = 300;
        settings.terrain.objectPagingMergeFactor = GetParam() ? 1000 : 0.001;
    }

    /// A level square, 20 m wide and 1 m up.
    static world::Part tile(const world::Material& material, float east = 0) {
        return card(material, {east, 0, 1}, {10, 0, 0}, {0, 10, 0});
    }
};

INSTANTIATE_TEST_SUITE_P(, SmallModels, testing::Bool(),
                         [](const testing::TestParamInfo<bool>& row) { return row.param ? "Merged" : "Instanced"; });

TEST_P(SmallModels, TakeTheirPlaceRotationAndScale) {
    world.addModel({tile({red}), tile({blue}, 20)});
    world.place({.position = {-60, 40, 0}});
    world.place({.position = {40, -20, 0}, .rotation = {osg::PI_2, osg::Z_AXIS}, .scale = 2});
    EXPECT_EQ(select(above(0, 0, 150)).mergedObjects, GetParam() ? 2U : 0U);
    frame();
    for (const auto& [x, hue] : {std::pair{-73, Hue::Green}, {-67, Hue::Red}, {-33, Hue::Blue}, {-27, Hue::Green}}) {
        EXPECT_EQ(hueAt(osg::Vec3d(x, 40, 1)), hue) << x;
    }
    for (const auto& [y, hue] : {std::pair{-43, Hue::Green}, {-37, Hue::Red}, {37, Hue::Blue}, {43, Hue::Green}}) {
        EXPECT_EQ(hueAt(osg::Vec3d(57, y, 2)), hue) << y;
    }
}

TEST_P(SmallModels, TakeTheirTeamsColourOnTeamMaterialsOnly) {
    world.addModel({tile({.team = true}), tile({}, 20)});
    world.place({.position = {10, 20, 0}, .teamColor = red});
    world.place({.position = {10, 50, 0}, .teamColor = blue});
    show(above(20, 35, 80));
    EXPECT_EQ(hueAt({10, 20, 1}), Hue::Red);
    EXPECT_EQ(hueAt({10, 50, 1}), Hue::Blue);
    EXPECT_GT(brightness(colorAt({30, 20, 1})), 200);
}

TEST_P(SmallModels, ShowWhatIsBehindACutOut) {
    const auto texture = std::make_shared<core::Image>(halves({200, 0, 0, 100}, {200, 0, 0, 160}));
    world.addModel({tile({.texture = texture, .alpha = world::Alpha::CutOut}), tile({.texture = texture}, 20)});
    world.place({});
    show(above(10, 0, 50));
    EXPECT_EQ(hueAt({-5, 0, 1}), Hue::Green);
    EXPECT_EQ(hueAt({5, 0, 1}), Hue::Red);
    EXPECT_EQ(hueAt({15, 0, 1}), Hue::Red) << "an opaque material's alpha means nothing";
}

TEST_P(SmallModels, LightABumpTowardsTheSunHoweverTheyAreTurned) {
    world.addModel({tile({.color = grey, .normalMap = std::make_shared<core::Image>(pyramidNormals())})});
    for (int quarter = 0; quarter < 4; ++quarter) {
        world.place({.position = {25.0 * quarter, 0, 0}, .rotation = {quarter * osg::PI_2, osg::Z_AXIS}});
    }
    show(above(37, 0, 70));
    for (const world::Object& object : world.objects) {
        SCOPED_TRACE(object.id);
        expectLitAsPyramid(object.position + osg::Z_AXIS, 6);
    }
}

using Objects = Stage;

TEST_F(Objects, ATreesImpostorLooksLikeItsMesh) {
    world.addModel(sources::procedural::ModelMaker().make("pine").parts);
    const osg::BoundingSpheref bound = world.models[0]->bound;
    world.place({.position = {0, 0, 100}, .rotation = {1, osg::Z_AXIS}});  // Against the background alone.
    settings.camera.viewingDistance = 150;
    const Pose pose = northFrom(osg::Vec3d(0, -3 * bound.radius(), 100) + bound.center());

    settings.look.objectError = 0;
    const core::Image mesh = show(pose);
    EXPECT_GT(trianglesDrawn(), 100U);
    settings.look.objectError = 1;
    const core::Image impostor = show(pose);
    EXPECT_LT(trianglesDrawn(), 70U);  // One instance of 32 quads.

    const int covered = pixels - count(mesh, Hue::Background);
    EXPECT_GT(covered, 300);
    EXPECT_NEAR(pixels - count(impostor, Hue::Background), covered, covered * 0.15);
    EXPECT_LT((meanColor(impostor) - meanColor(mesh)).length(), 12);
    const auto blurred = [](const core::Image& picture) { return core::mipmapped(picture).at(3); };
    EXPECT_LT(difference(blurred(impostor), blurred(mesh)), 3);
}

TEST_F(Objects, ObjectErrorTradesTrianglesForALittleOfThePicture) {
    world.addModel(sources::procedural::ModelMaker().make("boulder").parts);
    world.place({.position = {0, 0, 100}});
    settings.camera.viewingDistance = 150;
    const Pose pose = northFrom({0, -6 * world.models[0]->bound.radius(), 100});

    settings.look.objectError = 0;
    const core::Image whole = show(pose);
    const std::size_t triangles = trianglesDrawn();
    settings.look.objectError = 3;
    EXPECT_LT(difference(show(pose), whole), 3);
    EXPECT_LT(trianglesDrawn(), triangles * 2 / 3);
    EXPECT_GT(pixels - count(whole, Hue::Background), 300);
}

TEST_F(Objects, ExactlyOneOfAModelsOwnLevelsShowsByEitherRoute) {
    std::vector<world::Part> parts;
    for (const core::Rgba color : {red, green, blue}) {
        const auto level = static_cast<float>(parts.size());
        parts.push_back(box({.color = color, .unlit = true}, {12 * (level - 1), 0, 0}, {5, 5, 5}));
        parts.back().nearest = 100 * level;
        parts.back().furthest = 100 * (level + 1);
    }
    world.addModel(parts);
    world.setLayers({plainLayer(grey)});
    world.place({.position = {0, 0, 10}});
    settings.camera.viewingDistance = 400;
    open();
    for (const int distance : {50, 96, 102, 192, 202, 280, 202, 192, 102, 96, 50}) {
        aim(northFrom(osg::Vec3d(0, -distance, 10)));
        const core::Image picture = settle();
        EXPECT_EQ(count(picture, Hue::Red) > 0, distance < 100) << distance;
        EXPECT_EQ(count(picture, Hue::Green) > 0, distance > 100 && distance < 200) << distance;
        EXPECT_EQ(count(picture, Hue::Blue) > 0, distance > 200) << distance;
    }
}

TEST_F(Objects, AMissingModelShowsAsAPurpleBox) {
    const TempFolder folder;
    Warnings warnings;
    world.models.push_back(sources::assets::Library(warnings.log).model(folder.path() / "gone.glb"));
    world.place({.position = {5, 5, 0}});
    settings.camera.viewingDistance = 200;
    show(above(5, 5, 6));
    const core::Rgba top = colorAt({5.1, 5.1, 1});
    EXPECT_GT(std::min(top.r, top.b), top.g + 100);
    EXPECT_NE(hueOf(top), Hue::Background);
    EXPECT_EQ(hueAt({6.5, 5, 0}), Hue::Green);
    EXPECT_EQ(warnings.lines.size(), 1U);
}

}  // namespace
}  // namespace farshore::test
