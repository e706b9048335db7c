#include <osg/BlendFunc>
#include <osg/ClipPlane>
#include <osg/CullFace>
#include <osg/FrontFace>
#include <osg/LogicOp>
#include <osg/MatrixTransform>
#include <osg/PolygonOffset>
#include <osg/ShapeDrawable>
#include <osg/Texture2D>
#include <osgViewer/Viewer>

#include "tests/scene/stage.hpp"

namespace farshore::test {
namespace {

struct Guest : Stage {
    Guest() {
        world = loneHill();
        settings.camera.viewingDistance = 600;
    }

    /// The host's own, in fixed-function GL.
    osg::ref_ptr<osg::Drawable> addBox(const osg::Vec3f& centre, float size, const osg::Vec4f& color) {
        const osg::ref_ptr box = new osg::ShapeDrawable(new osg::Box(centre, size));
        box->setColor(color);
        box->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
        root->addChild(box);
        return box;
    }

    /// Another view of the scene, with the main camera's lens.
    osg::ref_ptr<osg::Camera> addView(const osg::Matrixd& view) {
        const osg::ref_ptr other = new osg::Camera;
        other->setReferenceFrame(osg::Camera::ABSOLUTE_RF);
        other->setGraphicsContext(camera().getGraphicsContext());
        other->setViewport(0, 0, width / 2, height / 2);
        other->setProjectionMatrix(camera().getProjectionMatrix());
        other->setViewMatrix(view);
        other->setClearColor(camera().getClearColor());
        viewer().addSlave(other);
        return other;
    }

    const Pose towardsHill = northFrom({30, -250, 50});
};

TEST_F(Guest, LeavesTheHostsCameraAsItWas) {
    open();
    aim(towardsHill);
    const osg::ref_ptr before = new osg::Camera(camera(), osg::CopyOp::DEEP_COPY_ALL & ~osg::CopyOp::DEEP_COPY_NODES);
    EXPECT_GT(count(settle(), Hue::Green), 0);
    EXPECT_EQ(camera().getViewMatrix(), before->getViewMatrix());
    EXPECT_EQ(camera().getProjectionMatrix(), before->getProjectionMatrix());
    EXPECT_EQ(camera().getComputeNearFarMode(), before->getComputeNearFarMode());
    EXPECT_EQ(camera().getClearMask(), before->getClearMask());
    EXPECT_EQ(camera().getClearDepth(), before->getClearDepth());
    EXPECT_EQ(camera().getStateSet()->compare(*before->getStateSet(), true), 0);
    EXPECT_EQ(camera().getNumChildren(), 1U);
}

TEST_F(Guest, TheHostsBoxesSortWithAHillWhoeverSetsNearAndFar) {
    settings.look.sky = true;
    for (const auto mode :
         {osg::Camera::DO_NOT_COMPUTE_NEAR_FAR, osg::Camera::COMPUTE_NEAR_FAR_USING_BOUNDING_VOLUMES}) {
        SCOPED_TRACE(mode);
        camera().setComputeNearFarMode(mode);
        open();
        addBox({0, -50, 50}, 30, {1, 0, 0, 1});  // Half buried in the near side.
        addBox({0, 150, 100}, 200, {0, 0, 1, 1});
        aim(northFrom({0, -250, 50}));
        settle();
        EXPECT_EQ(hueAt({0, -65, 50}), Hue::Red);
        EXPECT_EQ(hueAt({0, -25, 75}), Hue::Green);
        EXPECT_EQ(hueAt({0, -72, 28}), Hue::Green);
        EXPECT_EQ(hueAt({0, 50, 150}), Hue::Blue);
    }
}

TEST_F(Guest, FollowsATransformAboveIt) {
    const core::Image plain = show(towardsHill);
    const osg::Matrixd placing = osg::Matrixd::scale(3, 3, 3) * osg::Matrixd::rotate(1, osg::Vec3d(1, 2, 3)) *
                                 osg::Matrixd::translate(5000, -700, 90);
    open();
    const osg::ref_ptr transform = new osg::MatrixTransform(placing);
    transform->addChild(scene);
    root->replaceChild(scene, transform);
    camera().setViewMatrix(osg::Matrixd::inverse(placing) * app::viewMatrix(towardsHill) *
                           osg::Matrixd::scale(3, 3, 3));
    EXPECT_LT(difference(settle(), plain), 0.1);
    EXPECT_TRUE(scene->drawn(camera()).ready);
}

TEST_F(Guest, KeepsToItsViewportThroughMovesAndResizes) {
    const core::Image large = show(towardsHill);
    camera().setViewport(0, 0, 80, 60);
    const core::Image small = cropped(settle(), 0, 0, 80, 60);
    EXPECT_LT(difference(small, core::halved(large)), 4);

    const osg::ref_ptr backdrop = addView({});
    backdrop->setViewport(0, 0, width, height);
    backdrop->setCullMask(0);
    backdrop->setInheritanceMask(osg::Camera::ALL_VARIABLES & ~osg::Camera::CULL_MASK);
    backdrop->setRenderOrder(osg::Camera::PRE_RENDER);
    camera().setViewport(50, 30, 80, 60);
    const core::Image moved = settle();
    EXPECT_LT(difference(cropped(moved, 50, 30, 80, 60), small), 1);
    EXPECT_EQ(count(moved, Hue::Green), count(small, Hue::Green));

    camera().setViewport(0, 0, width, height);
    EXPECT_LT(difference(settle(), large), 0.01);
}

TEST_F(Guest, DrawsTheSameOnASeparateDrawThread) {
    world = hills();
    const core::Image plain = show(overHills);
    closeWindow();

    viewer().setThreadingModel(osgViewer::Viewer::DrawThreadPerContext);
    open();
    for (int step = 30; step >= 0; --step) {
        const osg::Vec3d offset(20.0 * step, 0, 0);
        aim({overHills.eye + offset, overHills.target + offset});
        scene->setHour(12 - 0.4 * step);
        startFrame();
    }
    EXPECT_TRUE(viewer().areThreadsRunning());
    EXPECT_LT(difference(settle(), plain), 0.01);
}

TEST_F(Guest, TheHostsOwnDrawingIsTheSameWithItAndWithout) {
    world = hills();
    open();
    const osg::ref_ptr image = new osg::Image;
    image->allocateImage(2, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    for (unsigned i = 0; i < 4; ++i) image->setColor({0.3F * static_cast<float>(i), 1, 0, 1}, i % 2, i / 2);
    // In the sky: one that is drawn before the scene, a textured one, and a see-through one in front of that.
    addBox({-30, 0, 240}, 20, {0, 0, 1, 1})->getStateSet()->setRenderBinDetails(-5, "RenderBin");
    addBox({0, 0, 240}, 20, {1, 1, 1, 1})->getStateSet()->setTextureAttributeAndModes(0, new osg::Texture2D(image));
    osg::StateSet& glass = *addBox({10, -20, 230}, 15, {1, 0, 0, 0.5F})->getStateSet();
    glass.setAttributeAndModes(new osg::BlendFunc);
    glass.setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
    aim(northFrom({0, -120, 200}));

    const auto sky = [](const core::Image& picture) { return cropped(picture, 0, height / 2, width, height / 2); };
    scene->setNodeMask(0);
    const core::Image alone = frame();
    EXPECT_GT(count(alone, Hue::Blue), 0);
    scene->setNodeMask(~0U);
    for (int i = 0; i < 3; ++i) EXPECT_EQ(difference(sky(settle()), sky(alone)), 0) << i;
    EXPECT_GT(scene->drawn(camera()).drawCalls, 1U);
    scene->setNodeMask(0);
    EXPECT_EQ(difference(frame(), alone), 0);
}

TEST_F(Guest, DrawsTheSameUnderTheHostsState) {
    world = hills();
    const core::Image plain = show(overHills);
    osg::StateSet& state = *root->getOrCreateStateSet();
    state.setAttributeAndModes(new osg::CullFace(osg::CullFace::FRONT));
    state.setAttributeAndModes(new osg::BlendFunc(GL_ONE, GL_ONE));
    state.setAttribute(new osg::FrontFace(osg::FrontFace::CLOCKWISE));
    state.setAttributeAndModes(new osg::ClipPlane(0, 1, 0, 0, 0));
    state.setAttributeAndModes(new osg::LogicOp(osg::LogicOp::INVERT));
    state.setAttributeAndModes(new osg::PolygonOffset(40, 4000));
    for (int i = 0; i < 2; ++i) EXPECT_EQ(difference(frame(), plain), 0);
}

TEST_F(Guest, ScenesComeAndGoWithJobsRunning) {
    world = hills();
    const core::Image first = show(overHills);
    for (int round = 0; round < 30; ++round) {
        open();
        scene->load(camera(), Reach::AllRound,
                    [&](std::size_t built, std::size_t) { return std::cmp_less(built, round); });
        EXPECT_GT(scene->paging().building + scene->paging().uploading, 0U);
        if (round % 6 == 0) startFrame();
    }
    EXPECT_EQ(difference(show(overHills), first), 0);
}

TEST_F(Guest, DrawsInASecondContextAfterTheFirstHasClosed) {
    world = hills();
    const core::Image first = show(overHills);
    closeWindow();
    EXPECT_EQ(scene->paging().gpuBytes, 0U);
    aim(overHills);
    EXPECT_EQ(difference(settle(), first), 0);
}

TEST_F(Guest, KeepsItsChunksWhenOsgReleasesThemForAnotherView) {
    const core::Image before = show(towardsHill);
    scene->releaseGLObjects(camera().getGraphicsContext()->getState());
    scene->releaseGLObjects(nullptr);
    EXPECT_EQ(difference(frame(), before), 0);
}

TEST_F(Guest, RefusesASourceOrSettingsThatMakeNoSense) {
    EXPECT_THROW(scene = new Scene(nullptr, settings), std::invalid_argument);
    world.facts.cellSize = 0;
    EXPECT_THROW(open(), std::invalid_argument);
    world = loneHill();
    settings.shadows.numberOfShadowMaps = 99;
    EXPECT_THROW(open(), std::invalid_argument);
}

TEST_F(Guest, RefusesAnEyeOrAPlayerThatIsNowhere) {
    open();
    EXPECT_THROW(scene->setPlayer(osg::Vec3d(NAN, 0, 0)), std::invalid_argument);
    camera().setViewMatrix(osg::Matrixd::translate(NAN, 0, 0));
    EXPECT_THROW(scene->load(camera(), Reach::InView), std::invalid_argument);
}

TEST_F(Guest, TwoFarViewsAndAMirrorNeitherRebuildNorGrow) {
    world = hills();
    settings.camera.viewingDistance = 300;
    camera().setViewport(width / 2, 0, width / 2, height / 2);
    const auto alone = [&](const Pose& pose) { return cropped(show(pose), width / 2, 0, width / 2, height / 2); };
    const Pose farAway = northFrom({1500, 1500, 90});
    const core::Image expectedFar = alone(farAway);
    const core::Image expectedMirror = upsideDown(alone(northFrom({0, 0, 80})));
    const core::Image expectedMain = alone(northFrom({0, 0, 120}));

    const osg::ref_ptr second = addView(app::viewMatrix(farAway));
    // In the plane z = 100.
    const osg::ref_ptr mirror =
        addView(osg::Matrixd::scale(1, 1, -1) * osg::Matrixd::translate(0, 0, 200) * camera().getViewMatrix());
    const osg::ref_ptr reflection = new osg::Image;
    reflection->allocateImage(width / 2, height / 2, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    mirror->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    mirror->setRenderOrder(osg::Camera::PRE_RENDER);
    mirror->attach(osg::Camera::COLOR_BUFFER, reflection);

    do {
        startFrame();
    } while (scene->paging().building + scene->paging().uploading > 0);
    const PagingCounters settled = scene->paging();
    for (int i = 0; i < 110; ++i) startFrame();  // Long enough for what nobody wants to be dropped.
    EXPECT_EQ(scene->paging().builds, settled.builds);
    EXPECT_LE(scene->paging().bytes, settled.bytes);

    const core::Image picture = frame();
    EXPECT_LT(difference(cropped(picture, width / 2, 0, width / 2, height / 2), expectedMain), 1);
    EXPECT_LT(difference(cropped(picture, 0, 0, width / 2, height / 2), expectedFar), 1);
    EXPECT_LT(difference(pictureOf(*reflection), expectedMirror), 1);
}

}  // namespace
}  // namespace farshore::test
