#include <fmt/core.h>
#include <osg/BlendFunc>
#include <osg/ShapeDrawable>

#include "tests/scene/waterside.hpp"

namespace farshore::test {
namespace {

struct Underwater : Waterside {
    /// Pixels that are fogged but start above the surface, or are clear but start below it.
    int wrongPixels(const core::Image& picture) {
        const water::Surface surface = scene->waterSurface();
        int wrong = 0;
        for (int x = 0; x < width; x += 3) {
            for (int y = 0; y < height; ++y) {
                const osg::Vec3d start = pointAt(x, y, 0);
                const double over = start.z() - surface.heightAt(start.x(), start.y(), seconds).value_or(0);
                const bool isClear = isAbout(picture.at(x, y), red) || isAbout(picture.at(x, y), blue);
                wrong += std::abs(over) > 0.003 && isClear != (over > 0);
            }
        }
        return wrong;
    }

    /// Pixels of the red wall that show through the water, with something else above them.
    static int leaks(const core::Image& picture) {
        int found = 0;
        for (int i = 0; i + width < pixels; ++i) {
            const core::Rgba pixel = picture.pixels[i];
            found += isAbout(pixel, red) && !isAbout(picture.pixels[i + width], red);
        }
        return found;
    }

    /// The host's own: half of it is red.
    void addGlass(const osg::Vec3f& centre) {
        const osg::ref_ptr glass = new osg::ShapeDrawable(new osg::Box(centre, 2, 2, 0.2F));
        glass->setColor({1, 0, 0, 0.5F});
        osg::StateSet& state = *glass->getOrCreateStateSet();
        state.setMode(GL_LIGHTING, osg::StateAttribute::OFF);
        state.setMode(GL_CULL_FACE, osg::StateAttribute::ON);
        state.setAttributeAndModes(new osg::BlendFunc);
        state.setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
        root->addChild(glass);
    }
};

TEST_F(Underwater, OnlyPixelsThatStartUnderTheSurfaceAreFogged) {
    addBlock(red, {0, 30, 0}, {80, 1, 80});
    for (const char* swell : {"", "wave height = 0.5\nwave length = 12\n"}) {
        for (const double degrees : {10.0, 90.0}) {
            camera().setProjectionMatrixAsPerspective(degrees, static_cast<double>(width) / height, 1, 10000);
            showWater(northFrom({0, 0, 1}), plainWater + swell + "shallow color = #00ff00");
            const double level = scene->waterSurface().heightAt(0, 1, seconds).value_or(0);
            const double halfPicture = std::tan(osg::DegreesToRadians(degrees / 2));
            for (const double share : {1.5, 0.7, 0.2, 0.01, -0.01, -0.2, -0.7, -1.5}) {
                SCOPED_TRACE(fmt::format("{}{} degrees, {} of half the picture up", swell, degrees, share));
                aim(northFrom({0, 0, level + share * halfPicture}));
                const core::Image picture = settle();
                EXPECT_EQ(wrongPixels(picture), 0);
                EXPECT_EQ(leaks(picture), 0);
            }
        }
    }
}

TEST_F(Underwater, TheWorldAboveShowsOverheadAndNotAtALowAngle) {
    addBlock(red, {0, 0, 10}, {200, 200, 1});
    showWater({{0, 0, -3}, {0, 1, -2}}, plainWater + "wave strength = 0");
    EXPECT_GT(colorAt({0, 1, 0}).r, 100);
    EXPECT_LT(colorAt({0, 10.5, 0}).r, 60);
}

TEST_F(Underwater, TheHostsGlassDrawsOverTheSurfaceAndIsHiddenUnderIt) {
    open();
    addGlass({-3, 0, 0.3F});
    addGlass({3, 0, -0.3F});
    showWater(above(0, 0, 10), plainWater);
    EXPECT_TRUE(isAbout(colorAt({-3, 0, 0.3}), {128, 0, 100}));
    EXPECT_TRUE(isAbout(colorAt({3, 0, -0.3}), blue));
}

TEST_F(Underwater, AnAdditiveMaterialIsDimmedByTheWaterOverIt) {
    world.setLayers({plainLayer({0, 0, 0})});
    const world::ModelId flame =
        world.addModel({card({.color = {180, 180, 180}, .alpha = world::Alpha::Add}, {}, osg::X_AXIS, osg::Y_AXIS)});
    world.place({.model = flame, .position = {-3, 0, 1}});
    world.place({.model = flame, .position = {3, 0, -2}});
    showWater(above(0, 0, 10), plainWater + "color = #000000\nabsorption distance = 2");
    const double dry = luminance(colorAt({-3, 0, 1}));
    EXPECT_NEAR(dry, luminance({180, 180, 180}), 0.02);
    EXPECT_NEAR(luminance(colorAt({3, 0, -2})) / dry, 1.0 / 3, 0.02);
}

}  // namespace
}  // namespace farshore::test
