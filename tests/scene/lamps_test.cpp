#include "tests/scene/stage.hpp"

namespace farshore::test {
namespace {

struct Lamps : Stage {
    Lamps() {
        world.setLayers({plainLayer(white)});
        settings.camera.viewingDistance = 600;
        settings.look.sunIntensity = settings.look.groundAmbient = settings.look.modelAmbient = 0;
    }

    world::ModelId addLamp(std::vector<world::Part> parts, const world::Light& light) {
        auto model = std::make_shared<world::Model>("lamp", std::move(parts));
        model->lights = {light};
        world.models.push_back(model);
        return static_cast<world::ModelId>(world.models.size() - 1);
    }
    double brightnessAt(const osg::Vec3d& point) { return brightness(colorAt(point)); }
};

TEST_F(Lamps, OneFromTheApiLightsGroundAndObjectsOutToItsRadius) {
    world.addModel({box({white}, {8, 0, 1}, {1, 1, 1})});
    world.place({});
    EXPECT_EQ(meanColor(show(above(0, 0, 50))).length(), 0);
    scene->setLamp(7, {{0, 0, 6}, red, 20});
    frame();
    EXPECT_EQ(hueAt({0, 0, 0}), Hue::Red);
    EXPECT_EQ(hueAt({8, 0, 2}), Hue::Red);
    EXPECT_GT(brightnessAt({0, 0, 0}), brightnessAt({0, 10, 0}) + 10);
    EXPECT_EQ(brightnessAt({0, 20, 0}), 0);

    scene->setLamp(7, {{0, 20, 6}, green, 20});
    frame();
    EXPECT_EQ(hueAt({0, 20, 0}), Hue::Green);
    EXPECT_EQ(brightnessAt({0, 0, 0}), 0);
    scene->removeLamp(7);
    EXPECT_EQ(meanColor(frame()).length(), 0);
    EXPECT_THROW(scene->setLamp(7, {{0, NAN, 0}, red, 20}), std::invalid_argument);
    EXPECT_THROW(scene->setLamp(7, {{}, red, 0}), std::invalid_argument);
}

TEST_F(Lamps, AModelsLightTurnsAndMovesWithItAndNeedsNoMesh) {
    const world::Object lamp{
        .id = 5, .model = addLamp({}, {{10, 0, 2}, red, 6}), .rotation = osg::Quat(osg::PI_2, osg::Z_AXIS), .scale = 2};
    world.objects.push_back(lamp);
    show(above(0, 0, 60));
    EXPECT_EQ(hueAt({0, 20, 0}), Hue::Red);
    EXPECT_EQ(brightnessAt({20, 0, 0}), 0);

    scene->place({.id = lamp.id, .model = lamp.model, .scale = 2});
    frame();
    EXPECT_EQ(hueAt({20, 0, 0}), Hue::Red);
    EXPECT_EQ(brightnessAt({0, 20, 0}), 0);
    scene->setEnabled(lamp.id, false);
    EXPECT_EQ(meanColor(frame()).length(), 0);
}

TEST_F(Lamps, AStreetOfThirtyTwoIsLitTheSameBatchedOrNot) {
    const world::ModelId post = addLamp({box({white}, {0, 0, 2}, {0.3F, 0.3F, 2})}, {{0, 0, 5}, {255, 200, 120}, 12});
    for (int i = 0; i < 32; ++i) world.place({.model = post, .position = {i % 2 * 10.0 + 59, i * 4.0, 0}});
    settings.shaders.maxLights = 8;  // OpenMW's default, and fewer than can reach one point.
    const Pose street{{64, -30, 45}, {64, 40, 0}};
    const core::Image batched = show(street);
    EXPECT_EQ(scene->selected(camera()).mergedObjects, 32U);
    for (int i = 0; i < 32; ++i) EXPECT_GT(brightnessAt({i % 2 * 6.0 + 61, i * 4.0, 0}), 90) << i;

    settings.terrain.objectPagingMergeFactor = 1e-6;
    EXPECT_LT(difference(show(street), batched), 0.02);
    EXPECT_EQ(scene->selected(camera()).mergedObjects, 0U);
}

TEST_F(Lamps, MaxLightsLimitsAClusterToThoseThatReachItBest) {
    const auto colorWith = [&](int most) {
        settings.shaders.maxLights = most;
        show(above(0, 0, 50));
        scene->setLamp(1, {{0, 0, 25}, green, 30, 80});
        scene->setLamp(2, {{0, 0, 5}, red, 30});
        frame();
        return colorAt({0, 0, 0});
    };
    EXPECT_GT(colorWith(2).g, 150);
    EXPECT_EQ(hueOf(colorWith(1)), Hue::Red);
    EXPECT_EQ(brightness(colorWith(0)), 0);
}

TEST_F(Lamps, AFarFieldOfMoreThanAClusterHoldsKeepsItsLightAndHasNoDarkBands) {
    const auto fieldWith = [&](int most, double spacing) {
        settings.shaders.maxLights = most;
        show({{0, -260, 110}, {0, 0, 0}});
        for (int i = 0; i < 1024; ++i) {
            const int row = i / 32;
            scene->setLamp(i, {{(i % 32 - 16) * spacing, (row - 16) * spacing, 2}, white, 10, 0.1F});
        }
        return frame();
    };
    EXPECT_LT(difference(fieldWith(32, 8), fieldWith(256, 8)), 0.3);
    const double all = meanColor(fieldWith(256, 3)).y();
    EXPECT_NEAR(meanColor(fieldWith(32, 3)).y(), all, 0.1 * all);
}

TEST_F(Lamps, ClustersLeaveNoSeamsFromAnySide) {
    const world::Lamp lamp{{0, 0, 3}, white, 15};
    for (const Pose& pose : {Pose{{0, -4, 2}, {0, 5, 0}}, {{3, 3, 2}, {9, 9, 0}}, {{-25, -12, 20}, {5, -9, 0}}}) {
        show(pose);
        scene->setLamp(1, lamp);
        const core::Image picture = frame();
        const osg::Matrixd toWorld = osg::Matrixd::inverse(camera().getViewMatrix() * camera().getProjectionMatrix() *
                                                           camera().getViewport()->computeWindowMatrix());
        int inReach = 0;
        for (int i = 0; i < pixels; ++i) {
            const int row = i / width;
            const osg::Vec3d ray = osg::Vec3d(i % width + 0.5, row + 0.5, 0.5) * toWorld - pose.eye;
            const osg::Vec3d ground = pose.eye - ray * (pose.eye.z() / ray.z());
            if (ray.z() >= 0 || (ground - lamp.position).length() > 0.95 * lamp.radius) continue;
            ++inReach;
            ASSERT_GT(picture.pixels[i].g, 0) << i;
        }
        EXPECT_GT(inReach, 1000);
    }
}

struct Glows : Stage {
    Glows() {
        world.setLayers({plainLayer({0, 100, 0})});
        world.addModel({card({.color = red, .alpha = world::Alpha::Add}, {}, {30, 0, 0}, {0, 30, 0})});
        world.place({.position = {0, 0, 10}});
        settings = settingsOf("[Look]\nlook = exact");
    }
};

TEST_F(Glows, OneAddsToWhatIsBehindItAndIsHiddenByWhatIsInFront) {
    world.place({.model = world.addModel({box({blue}, {15, 0, 20}, {5, 5, 5})})});
    for (const double mergeFactor : {250.0, 1e-6}) {
        settings.terrain.objectPagingMergeFactor = mergeFactor;
        show(above(0, 0, 100));
        EXPECT_NEAR(colorAt({-15, 0, 10}).r, red.r, 4);
        EXPECT_NEAR(colorAt({-15, 0, 10}).g, colorAt({-50, 0, 0}).g, 1);
        EXPECT_EQ(hueAt({15, 0, 25}), Hue::Blue);
    }
}

TEST_F(Glows, OneFadesInFogAndAddsNoneOfItsColour) {
    settings.fog = {.useDistantFog = true, .distantLandFogStart = 0, .distantLandFogEnd = 400};
    const auto addedFrom = [&](double altitude) {
        show(above(0, 0, altitude));
        const core::Rgba with = colorAt({0, 0, 10});
        scene->remove(world.objects.front().id);
        frame();
        EXPECT_EQ(with.b, colorAt({0, 0, 10}).b);
        return with.r - colorAt({0, 0, 10}).r;
    };
    EXPECT_NEAR(addedFrom(210), red.r / 2.0, 3);
    EXPECT_EQ(addedFrom(450), 0);
}

}  // namespace
}  // namespace farshore::test
