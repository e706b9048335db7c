#include "tests/scene/stage.hpp"

namespace farshore::test {
namespace {

/// Where the noon sun puts the shadow of a point on level ground.
osg::Vec3d shadowOf(const osg::Vec3d& point) {
    return point - osg::Vec3d(-0.6755, -0.4059, 0.6157) * (point.z() / 0.6157);
}

/// Each test turns on the one kind that it is about.
struct Shadows : Stage {
    Shadows() {
        world.setLayers({plainLayer(grey)});
        settings.camera.viewingDistance = 600;
        settings.shadows = {.objectShadows = false,
                            .terrainShadows = false,
                            .cloudShadows = false,
                            .contactShadows = false,
                            .shadowMapResolution = 512,
                            .maximumShadowMapDistance = 400,
                            .terrainShadowResolution = 128};
    }

    /// The share of its brightness that a point keeps with the switch on.
    double keptWith(bool& effect, const Pose& pose, const osg::Vec3d& point) {
        effect = false;
        show(pose);
        const double without = brightness(colorAt(point));
        effect = true;
        show(pose);
        return brightness(colorAt(point)) / without;
    }
    double brightnessAt(const osg::Vec3d& point) { return brightness(colorAt(point)); }
};

TEST_F(Shadows, AnObjectOutOfViewShadesTheGroundInEveryMap) {
    for (const float distance : {8.0F, 50.0F, 250.0F}) {
        SCOPED_TRACE(distance);
        const osg::Vec3d position(0, 0, distance);
        world.objects.clear();
        world.place(
            {.model = world.addModel({box({red}, {}, osg::Vec3f(1, 1, 1) * (distance / 8))}), .position = position});
        const osg::Vec3d shadow = shadowOf(position);
        EXPECT_LT(keptWith(settings.shadows.objectShadows, above(shadow.x(), shadow.y(), distance), shadow), 0.7);
        EXPECT_EQ(count(frame(), Hue::Red), 0);
        EXPECT_GT(brightnessAt(shadow + osg::Vec3d(0, distance / 2, 0)), 1.4 * brightnessAt(shadow));
    }
}

TEST_F(Shadows, TheMasterSwitchAndTheDistanceEndThem) {
    world.addModel({box({red}, {0, 0, 30}, {15, 15, 15})});
    world.place({});
    const osg::Vec3d shadow = shadowOf({0, 0, 30});
    const Pose pose = above(shadow.x(), shadow.y(), 150);
    settings.shadows.objectShadows = true;
    EXPECT_LT(keptWith(settings.shadows.enableShadows, pose, shadow), 0.7);
    settings.shadows.maximumShadowMapDistance = 200;
    settings.shadows.shadowFadeStart = 0.5;
    EXPECT_NEAR(keptWith(settings.shadows.enableShadows, pose, shadow), 0.83, 0.07) << "half way through the fade";
    settings.shadows.maximumShadowMapDistance = 140;
    EXPECT_NEAR(keptWith(settings.shadows.enableShadows, pose, shadow), 1, 0.01);
}

TEST_F(Shadows, ASunlitObjectDoesNotShadeItself) {
    world.addModel({box({grey}, {0, 0, 10}, {10, 10, 10})});
    world.place({});
    const Pose fromTheSun{{-25, -15, 33}, {0, 0, 10}};
    const core::Image plain = show(fromTheSun);
    settings.shadows.objectShadows = true;
    EXPECT_LT(difference(show(fromTheSun), plain), 0.3);
}

TEST_F(Shadows, ACutOutCastsOnlyWhatItKeepsAsAMeshAndAsAnImpostor) {
    const world::Material leaves{.texture = std::make_shared<core::Image>(halves(green, {0, 200, 0, 0})),
                                 .alpha = world::Alpha::CutOut,
                                 .twoSided = true};
    std::vector<world::Part> parts;
    for (int i = 0; i < 12; ++i)
        parts.push_back(card(leaves, {0, 0, 40.0F + 0.1F * static_cast<float>(i)}, {0, 20, 0}, {-20, 0, 0}));
    world.addModel(parts);
    world.place({});
    settings.shadows = {.terrainShadows = false,
                        .cloudShadows = false,
                        .contactShadows = false,
                        .numberOfShadowMaps = 1,
                        .shadowMapResolution = 256,
                        .maximumShadowMapDistance = 300};
    const osg::Vec3d shadow = shadowOf({0, 0, 40});
    for (const double error : {0.0, 8.0}) {
        settings.look.objectError = error;
        show(above(shadow.x(), shadow.y(), 70));
        EXPECT_LT(brightnessAt(shadow - osg::Vec3d(0, 10, 0)), 0.7 * brightnessAt(shadow + osg::Vec3d(0, 10, 0)))
            << error;
    }
}

TEST_F(Shadows, TheyDoNotCrawlAsTheEyeMovesAndTurns) {
    // The picture is a window on the ground that stays the same, whatever eye it is seen from.
    const osg::Vec3d far(1e6, -1e6, 0);
    world.facts.area = {{far.x() - 2048, far.y() - 2048}, {far.x() + 2048, far.y() + 2048}};
    world.addModel({box({red}, {0, 0, 60}, {3, 3, 3})});
    world.place({.position = far, .rotation = osg::Quat(0.4, osg::Z_AXIS)});
    settings.shadows.objectShadows = true;
    settings.shadows.numberOfShadowMaps = 1;
    const osg::Vec3d shadow = far + shadowOf({0, 0, 60});
    const auto seenFrom = [&](double offset) {
        aim(above(shadow.x() + offset, shadow.y(), 20));
        camera().setProjectionMatrixAsFrustum((-12 - offset) / 20, (12 - offset) / 20, -0.45, 0.45, 1, 1000);
        return settle();
    };
    open();
    const core::Image first = seenFrom(0);
    EXPECT_LT(brightnessAt(shadow), 0.7 * brightnessAt(shadow + osg::Vec3d(11, -8, 0)));
    for (const double offset : {0.13, 0.5, 1.9, 7.3}) EXPECT_LT(difference(seenFrom(offset), first), 0.1) << offset;
}

TEST_F(Shadows, AMountainOutOfViewShadesGroundObjectsAndWaterFarAway) {
    // A wall 1000 m high, with the sun 10 degrees up in the west: its shadow is 5,671 m long.
    world.facts = {.area = {{-8192, -8192}, {8192, 8192}},
                   .lowest = -5,
                   .highest = 1000,
                   .seaLevel = -1,
                   .layers = world.facts.layers,
                   .layerTextureSize = 32};
    world.height = [](double x, double y) { return x < -5000 ? 1000 : y > 50 ? -5 : 0; };
    world.addModel({box({grey}, {0, 0, 10}, {10, 10, 10})});
    world.place({.position = {0, -40, 0}});
    settings.camera.viewingDistance = 8000;
    settings.look.sunAzimuth = 270;
    settings.look.sunElevation = 10;
    for (const osg::Vec3d& point : {osg::Vec3d(0, 0, 0), {0, -40, 20}, {0, 80, -1}}) {
        EXPECT_LT(keptWith(settings.shadows.terrainShadows, above(0, 0, 200), point), 0.88) << point.y();
    }
    EXPECT_NEAR(keptWith(settings.shadows.terrainShadows, above(1400, 0, 200), {1400, 0, 0}), 1, 0.01);
}

TEST_F(Shadows, GroundInTheSunDoesNotShadeItself) {
    world = hills();
    settings.look.sunElevation = 70;
    const core::Image plain = show(overHills);
    settings.shadows.terrainShadows = true;
    EXPECT_LT(difference(show(overHills), plain), 0.1);
}

TEST_F(Shadows, FinerMapsComeCloserToTheFinest) {
    world = hills();
    settings.look.sunElevation = 12;
    const auto errorRatio = [&](int& resolution) {
        const auto pictureAt = [&](int texels) {
            resolution = texels;
            return show(overHills);
        };
        const core::Image finest = pictureAt(1024);
        return difference(pictureAt(256), finest) / difference(pictureAt(64), finest);
    };
    settings.shadows.objectShadows = true;
    EXPECT_LT(errorRatio(settings.shadows.shadowMapResolution), 0.8);
    settings.shadows.objectShadows = false;
    settings.shadows.terrainShadows = true;
    EXPECT_LT(errorRatio(settings.shadows.terrainShadowResolution), 0.8);
}

TEST_F(Shadows, CloudsShadeTheGroundAndTheirShadowsDriftWithTheWind) {
    settings.camera.viewingDistance = 8000;
    settings.look.windDirection = 90;
    settings.look.cloudCover = 0.5;
    const Pose high = above(0, 0, 3000);
    settings.shadows.cloudShadows = true;
    const core::Image clear = show(high);  // With no sky there are no clouds.
    settings.look.sky = true;
    const core::Image dappled = show(high);
    EXPECT_LT(meanColor(dappled).y(), meanColor(clear).y() - 4);

    seconds = 100;
    EXPECT_GT(difference(frame(), dappled), 4);
    aim(above(3 * settings.look.windSpeed * seconds, 0, 3000));
    EXPECT_LT(difference(settle(), dappled), 0.5);
}

TEST_F(Shadows, ContactShadowsAreShortAndNeedNoMap) {
    world.addModel({box({grey}, {0, 0, 0.1F}, {0.15F, 0.15F, 0.1F})});
    world.place({});
    settings.camera.nearClip = 0.1;
    const Pose close{{0.6, -0.9, 0.8}, {0, 0, 0}};
    EXPECT_LT(keptWith(settings.shadows.contactShadows, close, {0.22, -0.02, 0}), 0.85);
    EXPECT_NEAR(keptWith(settings.shadows.contactShadows, close, {-0.1, -0.35, 0}), 1, 0.01);
}

TEST_F(Shadows, AmbientOcclusionDarkensTheGroundBesideAnObjectAndNoOpenGround) {
    world.addModel({box({grey}, {0, 0, 2}, {3, 3, 2})});
    world.place({});
    settings.look.sunIntensity = 0;
    const Pose pose{{0, -9, 5}, {0, -3, 0}};
    show(pose);
    const double open = brightnessAt({0, -3.1, 0});
    settings.look.ambientOcclusion = 1;
    show(pose);
    EXPECT_LT(brightnessAt({0, -3.1, 0}), 0.92 * open);
    EXPECT_NEAR(brightnessAt({0, -6, 0}), open, 1);
}

}  // namespace
}  // namespace farshore::test
