#include "tests/scene/stage.hpp"

namespace farshore::test {
namespace {

const osg::Vec3d towardsSun(-0.6755, -0.4059, 0.6157);

void expectColor(core::Rgba pixel, const osg::Vec3d& expected, double tolerance = 1) {
    EXPECT_NEAR(pixel.r, expected.x(), tolerance);
    EXPECT_NEAR(pixel.g, expected.y(), tolerance);
    EXPECT_NEAR(pixel.b, expected.z(), tolerance);
}

struct Lit : Stage {
    Lit() {
        world.setLayers({plainLayer(white)});
        settings.camera.viewingDistance = 300;
    }

    core::Rgba groundColor() {
        show(above(0, 0, 100));
        return colorAt({0, 0, 0});
    }

    /// That of a card in the air which faces this way.
    core::Rgba cardColor(const world::Material& material, const osg::Vec3f& normal, core::Rgba team = {}) {
        osg::Vec3f right = osg::Vec3f(0, 0.01F, 1) ^ normal;
        right.normalize();
        world.objects.clear();
        world.place({.model = world.addModel({card(material, {}, right * 5, (normal ^ right) * 5)}),
                     .position = {0, 0, 80},
                     .teamColor = team});
        show({osg::Vec3d(0, 0, 80) + normal * 20, {0, 0, 80}});
        return colorAt({0, 0, 80});
    }
};

struct Exact : Lit {
    Exact() {
        settings = settingsOf("[Look]\nlook = exact");
        settings.camera.viewingDistance = 300;
    }

    static osg::Vec3d ambient(double share) { return osg::Vec3d(0.98, 0.84, 0.84) * (255 * share); }
};
using Modern = Lit;

TEST_F(Exact, WhiteFlatGroundFollowsTheDayCycle) {
    expectColor(groundColor(), {253, 246, 246});
    for (const auto& [hour, light] : {std::pair{0, osg::Vec3d(79, 135, 203)},
                                      {3, {119, 160, 231}},
                                      {6, {253, 246, 246}},
                                      {17, {253, 246, 246}},
                                      {18, {235, 230, 249}},
                                      {21, {125, 176, 234}},
                                      {24, {79, 135, 203}}}) {
        SCOPED_TRACE(hour);
        scene->setHour(hour);
        frame();
        expectColor(colorAt({0, 0, 0}), light);
    }
}

TEST_F(Exact, EachHoursColourIsASetting) {
    for (const auto& [hour, key] : {std::pair{0, "midnight"}, {3, "predawn"}, {18, "dusk"}, {21, "evening"}}) {
        SCOPED_TRACE(key);
        settings = settingsOf(std::string("[Look]\nlook = exact\n") + key + " color = #c86432");
        groundColor();
        scene->setHour(hour);
        frame();
        expectColor(colorAt({0, 0, 0}), {200, 100, 50});
    }
    // Light is the hour's colour over the day's, so this night has half of noon's green.
    settings = settingsOf("[Look]\nlook = exact\nmidnight color = #ff40ff\nday color = #ff80ff");
    groundColor();
    scene->setHour(0);
    frame();
    expectColor(colorAt({0, 0, 0}), {253, 123, 246});
}

TEST_F(Exact, WhatFacesAwayGetsAmbientAloneAndModelsGetMoreThanGround) {
    expectColor(cardColor({white}, -towardsSun), ambient(0.3));
    world.objects.clear();
    world.height = [](double x, double y) { return -std::clamp(x + 0.6 * y, -60.0, 60.0); };
    world.facts.lowest = -60;
    world.facts.highest = 60;
    expectColor(groundColor(), ambient(0.2));
}

TEST_F(Exact, NothingIsBrighterThanItsTextureEvenUnderALamp) {
    const core::Rgba clay{180, 120, 60};
    expectColor(cardColor({clay}, towardsSun), {180, 120, 60}, 0);
    scene->setLamp(1, {osg::Vec3d(0, 0, 80) + towardsSun * 2, white, 30, 10});
    frame();
    expectColor(colorAt({0, 0, 80}), {180, 120, 60}, 0);
}

TEST_F(Exact, LightMultipliesColoursAsTheyAreOnScreen) {
    world.setLayers({plainLayer(grey)});
    expectColor(groundColor(), osg::Vec3d(0.993, 0.965, 0.965) * 128);
}

TEST_F(Exact, UnshadedLayersSkipTheLightAndTeamColourComesBeforeIt) {
    expectColor(cardColor({.color = {200, 100, 50}, .unlit = true}, -towardsSun), {200, 100, 50});
    expectColor(cardColor({.color = grey, .team = true}, -towardsSun, {255, 128, 0}),
                osg::componentMultiply(ambient(0.3), osg::Vec3d(0.5, 0.25, 0)));
}

TEST_F(Exact, FogIsHalfWayAtHalfTheRampAndGoesByViewDepth) {
    world.setLayers({plainLayer({0, 0, 0})});
    settings.camera.viewingDistance = 2000;
    settings.fog = {.useDistantFog = true, .distantLandFogStart = 200, .distantLandFogEnd = 600};
    show(above(0, 0, 700));
    const core::Rgba fog = colorAt({0, 0, 0});
    EXPECT_GT(fog.g, 150);
    show(above(0, 0, 400));
    expectColor(colorAt({0, 0, 0}), osg::Vec3d(fog.r, fog.g, fog.b) / 2);
    EXPECT_NEAR(colorAt({-150, 150, 0}).b, fog.b / 2.0, 4) << "453 m away, at the same depth";
}

TEST_F(Modern, LightAddsUpInLinearSpace) {
    world.setLayers({plainLayer(grey)});
    settings.look.groundAmbient = 0;
    const double full = groundColor().g;
    settings.look.sunIntensity /= 2;
    EXPECT_NEAR(groundColor().g / full, std::pow(0.5, 1 / 2.2), 0.01);
}

TEST_F(Modern, AmbientLightComesFromTheSkyAboveAndTheGroundBelow) {
    settings.look.sunIntensity = 0;
    settings.look.ambientColor = blue;
    settings.look.bounceColor = red;
    EXPECT_EQ(hueOf(cardColor({white}, {0, 0, 1})), Hue::Blue);
    EXPECT_EQ(hueOf(cardColor({white}, {0, 0, -1})), Hue::Red);
}

TEST_F(Modern, TheFillLightLiftsOnlyTheSideAwayFromTheSun) {
    const osg::Vec3f away(0.857F, 0.515F, 0);
    const double shaded = brightness(cardColor({grey}, away));
    const double sunny = brightness(cardColor({grey}, -away));
    settings.look.fillLight = 0.2;
    EXPECT_GT(brightness(cardColor({grey}, away)), shaded + 15);
    EXPECT_NEAR(brightness(cardColor({grey}, -away)), sunny, 1);
}

TEST_F(Modern, SaturationRunsFromGreyToRicherColour) {
    world.setLayers({plainLayer({150, 110, 90})});
    const auto spread = [&](double saturation) {
        settings.look.saturation = saturation;
        const core::Rgba color = groundColor();
        return color.r - color.b;
    };
    EXPECT_EQ(spread(0), 0);
    EXPECT_GT(spread(1.5), spread(1) + 20);
}

TEST_F(Modern, TheToneCurveEasesBrightLightTowardsWhite) {
    double before = 0;
    for (const double exposure : {0.5, 1.0, 2.0, 4.0}) {
        settings.look.exposure = exposure;
        const double now = groundColor().g;
        EXPECT_GT(now, before + 2) << exposure;
        EXPECT_LT(now, 255) << exposure;
        before = now;
    }
}

TEST_F(Modern, TheSunRisesInTheEastAndSetsInTheWestUnlessItIsHeld) {
    world = loneHill();
    world.setLayers({plainLayer(grey)});
    const auto eastOverWest = [&](double hour) {
        show(above(0, 0, 250));
        scene->setHour(hour);
        frame();
        return brightness(colorAt({50, 0, 50})) - brightness(colorAt({-50, 0, 50}));
    };
    EXPECT_GT(eastOverWest(7), 30);
    EXPECT_LT(eastOverWest(17), -30);
    EXPECT_GT(eastOverWest(20.5), 10) << "the moon has risen";
    settings.look.movingSun = false;
    EXPECT_LT(eastOverWest(7), -30);
}

TEST_F(Modern, GroundVariationMottlesPlainGroundAndStaysWithIt) {
    world.setLayers({plainLayer(grey)});
    const core::Image plain = show(above(0, 0, 100));
    settings.look.groundVariation = 1;
    EXPECT_GT(difference(show(above(0, 0, 100)), plain), 3);
    const double here = brightness(colorAt({20, 20, 0}));
    show(above(40, 30, 100));
    EXPECT_NEAR(brightness(colorAt({20, 20, 0})), here, 2);
}

TEST_F(Modern, StochasticTilingBreaksTheGridAndKeepsTheColour) {
    // A repeat is 20 pixels wide.
    world.setLayers({{halves({90, 90, 90}, {170, 170, 170})}}, 20 * 40 * 2 * std::tan(osg::PI / 6) / height);
    const auto changeOverOneRepeat = [](const core::Image& picture) {
        return difference(cropped(picture, 0, 0, width - 20, height), cropped(picture, 20, 0, width - 20, height));
    };
    const core::Image grid = show(above(64, 64, 40));
    EXPECT_LT(changeOverOneRepeat(grid), 2);
    settings.look.stochasticTiling = true;
    const core::Image shuffled = show(above(64, 64, 40));
    EXPECT_GT(changeOverOneRepeat(shuffled), 15);
    EXPECT_LT((meanColor(shuffled) - meanColor(grid)).length(), 8);
}

TEST_F(Modern, CliffEdgesKeepTheTopLitUpToTheLip) {
    world.setLayers({plainLayer(grey)});
    world.height = [](double x, double) { return -10 * std::clamp(x - 64, 0.0, 2.0); };
    world.facts.lowest = -20;
    const auto darkeningAtTheLip = [&](bool crisp) {
        settings.look.cliffEdges = crisp;
        show(above(62, 64, 12));
        return brightness(colorAt({56, 64, 0})) - brightness(colorAt({63.85, 64, 0}));
    };
    EXPECT_GT(darkeningAtTheLip(false), 20);
    EXPECT_LT(darkeningAtTheLip(true), 3);
}

}  // namespace
}  // namespace farshore::test
