#include "tests/scene/stage.hpp"

#include <atomic>
#include <thread>

#include <osgViewer/Viewer>

#include "apps/farshore/window.hpp"
#include "components/settings/layers.hpp"

namespace farshore::test {
namespace {

struct FailOnWarning : osg::NotifyHandler {
    void notify(osg::NotifySeverity severity, const char* message) override {
        if (severity <= osg::WARN) ADD_FAILURE() << "OSG warns: " << message;
    }
};

/// Reads the whole window, after every camera has drawn.
struct ReadAtSwap : osg::GraphicsContext::SwapCallback {
    osg::ref_ptr<osg::Image> image = new osg::Image;
    std::atomic<int> swaps = 0;

    void swapBuffersImplementation(osg::GraphicsContext* context) override {
        image->readPixels(0, 0, Stage::width, Stage::height, GL_RGBA, GL_UNSIGNED_BYTE);
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        context->swapBuffersImplementation();
        ++swaps;
        swaps.notify_all();
    }
};

}  // namespace

struct Stage::Host {
    explicit Host(osg::Node& root) {
        viewer->setUseConfigureAffinity(false);
        viewer->setThreadingModel(osgViewer::Viewer::SingleThreaded);
        viewer->setSceneData(&root);
        window->setSwapCallback(reader);
        window->releaseContext();  // A draw thread may want it.
        osg::Camera& camera = *viewer->getCamera();
        camera.setGraphicsContext(window);
        camera.setViewport(0, 0, width, height);
        camera.setProjectionMatrixAsPerspective(60, static_cast<double>(width) / height, 1, 10000);
        camera.setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
        camera.setClearColor({1, 0, 1, 1});
    }

    app::VideoDriver driver{app::Screen::Offscreen};
    osg::ref_ptr<ReadAtSwap> reader = new ReadAtSwap;
    osg::ref_ptr<app::Window> window = new app::Window({width, height});
    osg::ref_ptr<osgViewer::Viewer> viewer = new osgViewer::Viewer;
    int frames = 0;
};

settings::Settings Stage::settingsOf(const std::string& text) {
    const settings::IniFile plain = settings::parseIni(
        "[Terrain]\ndistant terrain = true\ncomposite map resolution = 32\n[Camera]\nviewing distance = 2000\n"
        "[Fog]\nuse distant fog = true\n[Paging]\nworkers = 2\n"
        "[Look]\nsky = false\nhaze distance = 0\nground variation = 0\nsaturation = 1\nfill light = 0\n"
        "ground error = 0.5\nobject error = 0.5",
        "stage");
    const settings::Resolved resolved = settings::resolve({.user = {plain, settings::parseIni(text, "test")}});
    EXPECT_EQ(resolved.errors, std::vector<std::string>{});
    return resolved.settings;
}

Stage::Stage() : options{core::Log([](const std::string& message) { ADD_FAILURE() << message; })} {
    osg::setNotifyHandler(new FailOnWarning);
    settings = settingsOf("[Look]\nquality = low");
    options.cacheFolder.reset();
}

Stage::~Stage() {
    closeWindow();
}

void Stage::open() {
    scene = new Scene(std::make_shared<World>(world), settings, options);
    root->removeChildren(0, root->getNumChildren());
    root->addChild(scene);
}

void Stage::aim(const Pose& pose) {
    camera().setViewMatrix(app::viewMatrix(pose));
}

Selected Stage::select(const Pose& pose) {
    open();
    aim(pose);
    scene->load(camera(), Reach::AllRound);
    return scene->selected(camera());
}

core::Image Stage::show(const Pose& pose) {
    open();
    aim(pose);
    return settle();
}

core::Image Stage::settle() {
    scene->load(camera());
    return frame();
}

void Stage::startFrame() {
    if (viewer().getFrameStamp()->getFrameNumber() == 0) viewer().realize();
    viewer().advance(seconds);
    viewer().updateTraversal();
    viewer().renderingTraversals();
    ++host_->frames;
}

core::Image Stage::frame() {
    startFrame();
    for (int swaps = 0; (swaps = host_->reader->swaps) < host_->frames;) host_->reader->swaps.wait(swaps);
    return picture_ = pictureOf(*host_->reader->image);
}

std::size_t Stage::trianglesDrawn() {
    for (int i = 0; i < 4; ++i) startFrame();
    return scene->drawn(camera()).triangles;
}

void Stage::waitForWorkers() {
    while (scene->paging().building > 0) {
        std::this_thread::yield();
        static_cast<void>(scene->selected(camera()));  // Brings the counters up to date.
    }
}

void Stage::closeWindow() {
    host_.reset();
}

osgViewer::Viewer& Stage::viewer() {
    if (!host_) host_ = std::make_unique<Host>(*root);
    return *host_->viewer;
}

osg::Camera& Stage::camera() {
    return *viewer().getCamera();
}

core::Rgba Stage::colorAt(const osg::Vec3d& point) {
    const osg::Vec3d pixel = point * camera().getViewMatrix() * camera().getProjectionMatrix() *
                             camera().getViewport()->computeWindowMatrix();
    if (!core::Rect{{0, 0}, {width, height}}.contains(app::onMap(pixel))) throw std::out_of_range("not in the picture");
    return picture_.at(static_cast<int>(pixel.x()), static_cast<int>(pixel.y()));
}

void Stage::expectLitAsPyramid(const osg::Vec3d& top, double offset) {
    const auto face = [&](double east, double north) {
        return brightness(colorAt(top + osg::Vec3d(east, north, 0) * offset));
    };
    // The sun is in the south-west, and more west than south.
    EXPECT_GT(face(-1, 0), face(0, -1) + 3);
    EXPECT_GT(face(0, -1), face(0, 1) + 15);
    EXPECT_GT(face(0, 1), face(1, 0) + 3);
}

}  // namespace farshore::test
