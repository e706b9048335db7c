#include <osg/AlphaFunc>
#include <osg/BlendFunc>
#include <osg/Geometry>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/ShapeDrawable>
#include <osg/Texture2D>
#include <osgViewer/Viewer>

#include "tests/scene/stage.hpp"

namespace farshore::test {
namespace {

struct Nodes : Stage {
    Nodes() { settings.camera.viewingDistance = 400; }

    osg::ref_ptr<osg::Drawable> addBox(const osg::Vec3d& centre, float size, core::Rgba color) {
        const osg::ref_ptr shape = new osg::ShapeDrawable(new osg::Box({}, size));
        shape->setColor(osg::Vec4f(color.r, color.g, color.b, color.a) / 255);
        const osg::ref_ptr placed = new osg::MatrixTransform(osg::Matrixd::translate(centre));
        placed->addChild(shape);
        scene->addChild(placed);
        return shape;
    }

    /// Of the game's box, and of the world's own in the same place.
    double differenceFromTheWorldsOwn(const Pose& pose, const osg::Vec3d& centre, float size) {
        const core::Image empty = show(pose);
        addBox(centre, size, red);
        const core::Image games = settle();
        EXPECT_GT(difference(games, empty), 1);
        world.addModel({box({red}, {}, osg::Vec3f(1, 1, 1) * size / 2)});
        world.place({.position = centre});
        return difference(games, show(pose));
    }
};

TEST_F(Nodes, AreLitAndFoggedAsTheWorldsOwnFarFromTheOrigin) {
    settings.look.mistDistance = 100;
    const osg::Vec3d far(1e6, 1e6, 0);
    world.facts.area = core::Rect{{1e6, 1e6}, {1e6, 1e6}}.grown(2048);
    EXPECT_LT(differenceFromTheWorldsOwn({far + osg::Vec3d(-30, -40, 35), far}, far + osg::Vec3d(0, 0, 10), 20), 0.1);
}

TEST_F(Nodes, CastShadowsFromOutOfViewEvenWithAutomaticNearAndFar) {
    settings.shadows = {.terrainShadows = false, .contactShadows = false, .shadowMapResolution = 256};
    camera().setComputeNearFarMode(osg::Camera::COMPUTE_NEAR_FAR_USING_BOUNDING_VOLUMES);
    // Behind the eye, and towards the sun.
    EXPECT_LT(differenceFromTheWorldsOwn(above(0, 0, 15), osg::Vec3d(-0.6755, -0.4059, 0.6157) * 50, 8), 0.1);
}

TEST_F(Nodes, AreLitTheSameUnderAMirroringTransform) {
    show({{-30, -40, 35}, {}});
    osg::MatrixTransform& placed = *addBox({}, 20, red)->getParent(0)->asTransform()->asMatrixTransform();
    const core::Image plain = settle();
    placed.setMatrix(osg::Matrixd::scale(-1, 1, 1));
    EXPECT_LT(difference(settle(), plain), 0.1);
}

TEST_F(Nodes, AreMirrored) {
    world.height = [](double, double) { return -30; };
    world.facts.lowest = -30;
    world.facts.seaLevel = 0;
    settings.water = {.waveHeight = 0, .waveStrength = 0, .planarStrength = 1};
    EXPECT_LT(differenceFromTheWorldsOwn(northFrom({0, -50, 6}), {0, 0, 10}, 12), 0.1);
    EXPECT_EQ(hueAt({0, -6, -10}), Hue::Red);
}

TEST_F(Nodes, TakeTheirTextureMaterialCutOutAndLightingFromTheirState) {
    open();
    aim(above(0, 0, 40));
    const osg::ref_ptr image = new osg::Image;
    image->allocateImage(2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    image->setColor({1, 1, 0, 1}, 0);
    image->setColor({1, 1, 1, 0}, 1);
    const osg::ref_ptr quad = osg::createTexturedQuadGeometry({-10, -10, 1}, {20, 0, 0}, {0, 20, 0});
    const osg::ref_ptr material = new osg::Material;
    material->setDiffuse(osg::Material::FRONT_AND_BACK, {0.4F, 0, 1, 1});
    osg::StateSet& state = *quad->getOrCreateStateSet();
    const osg::ref_ptr texture = new osg::Texture2D(image);
    texture->setFilter(osg::Texture::MAG_FILTER, osg::Texture::NEAREST);
    state.setTextureAttributeAndModes(0, texture);
    state.setAttribute(material);
    state.setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0.5F));
    state.setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    scene->addChild(quad);
    settle();
    EXPECT_EQ(hueAt({-5, 0, 1}), Hue::Red);
    EXPECT_NEAR(colorAt({-5, 0, 1}).r, 0.4 * 255, 3);
    EXPECT_EQ(hueAt({5, 0, 1}), Hue::Green);
}

TEST_F(Nodes, ThoseThatBlendAreLeftToTheHost) {
    open();
    aim(above(0, 0, 40));
    osg::StateSet& state = *addBox({0, 0, 0}, 10, {0, 0, 255, 128})->getOrCreateStateSet();
    state.setAttributeAndModes(new osg::BlendFunc);
    state.setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    settle();
    const core::Rgba ground = colorAt({15, 0, 0});
    EXPECT_NEAR(colorAt({0, 0, 5}).g, ground.g / 2.0, 3);
    EXPECT_NEAR(colorAt({0, 0, 5}).b, (ground.b + 255) / 2.0, 3);
}

TEST_F(Nodes, FollowTheirTransformsOnASeparateDrawThreadAndLeaveTheHostsOwnAlone) {
    viewer().setThreadingModel(osgViewer::Viewer::DrawThreadPerContext);
    open();
    aim(above(0, 0, 40));
    const osg::ref_ptr moving = addBox({}, 6, red);
    moving->setDataVariance(osg::Object::DYNAMIC);
    const osg::ref_ptr hosts = addBox({0, 12, 0}, 6, blue);
    root->addChild(hosts->getParent(0));
    scene->removeChild(1);
    hosts->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    for (const double x : {-12, 0, 12}) {
        moving->getParent(0)->asTransform()->asMatrixTransform()->setMatrix(osg::Matrixd::translate(x, 0, 0));
        settle();
        EXPECT_EQ(hueAt({x, 0, 3}), Hue::Red);
        EXPECT_EQ(colorAt({0, 12, 3}), blue);
    }
}

}  // namespace
}  // namespace farshore::test
