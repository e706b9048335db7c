#include "apps/farshore/host.hpp"

#include <atomic>
#include <future>

#include <osg/GL>
#include <osg/Stats>

#include "apps/farshore/console.hpp"
#include "apps/farshore/inputs.hpp"

namespace farshore::app {
namespace {

osg::ref_ptr<osgViewer::Viewer> makeViewer() {
    osg::ref_ptr viewer = new osgViewer::Viewer;
    viewer->setUseConfigureAffinity(false);  // Or OSG pins this thread, and every later one, to one core.
    viewer->setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer->setReleaseContextAtEndOfFrameHint(false);
    viewer->setLightingMode(osg::View::NO_LIGHT);
    viewer->getCamera()->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    return viewer;
}

/// Reads the picture before the swap, after which a window's back buffer holds nothing.
struct ReadPicture : osg::Camera::DrawCallback {
    osg::ref_ptr<osg::Image> image = new osg::Image;

    void operator()(osg::RenderInfo& info) const override {
        const osg::Viewport& viewport = *info.getCurrentCamera()->getViewport();
        image->readPixels(0, 0, static_cast<int>(viewport.width()), static_cast<int>(viewport.height()), GL_RGB,
                          GL_UNSIGNED_BYTE);
    }
};

}  // namespace

void fitLens(osg::Camera& camera, const settings::Camera& lens, Size size) {
    camera.setViewport(0, 0, size.width, size.height);
    camera.setProjectionMatrixAsPerspective(lens.fieldOfView, static_cast<double>(size.width) / size.height,
                                            lens.nearClip, lens.viewingDistance);
}

Host::Host(const Arguments& arguments, const HostOptions& options)
    : driver_(options.screen), screen_(options.screen), viewer_(makeViewer()) {
    const std::shared_future<Size> size = std::async(std::launch::async, [&] {
        const sources::OpenedWorld world = options.open ? options.open() : openWorld(arguments, options.scene.log);
        source_ = world.source;
        settings_ = world.settings.settings;
        origins_ = world.settings.origins;
        return options.framing.size.value_or(Size{settings_.video.resolutionX, settings_.video.resolutionY});
    });
    const std::shared_future<void> made = std::async(std::launch::async, [&, size] {
        fitLens(camera(), settings_.camera, size.get());
        scene_ = new Scene(source_, settings_, options.scene);
        if (options.framing.hour) scene_->setHour(*options.framing.hour);
    });
    std::atomic<bool> keepLoading = true;
    std::future<void> loaded = std::async(std::launch::async, [&, made] {
        made.get();
        aim(options.start ? options.start(*source_) : options.framing.pose(*source_));
        ProgressLine progress;
        scene_->load(camera(), options.reach, [&](std::size_t built, std::size_t left) {
            progress.show("Loading", built, built + left, "chunks");
            return keepLoading.load();
        });
    });

    try {
        window_ = new Window(options.framing.size ? *options.framing.size : size.get());
    } catch (...) {
        keepLoading = false;
        size.get();  // A fault in the input is the one to hear of first.
        throw;
    }
    made.get();
    do {
        scene_->prepare(*window_->getState());
        keepLoading = options.screen == Screen::Offscreen;
    } while (loaded.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready);
    loaded.get();

    follow(settings_);
    camera().setGraphicsContext(window_);
    viewer_->setSceneData(scene_);
    viewer_->realize();
}

void Host::aim(const Pose& pose) {
    pose_ = pose;
    camera().setViewMatrix(viewMatrix(pose));
}

void Host::resize(Size size) {
    window_->resized(0, 0, size.width, size.height);
    fitLens(camera(), settings_.camera, size);
}

void Host::setTiming(bool on) {
    for (const char* kind : {"rendering", "gpu"}) camera().getStats()->collectStats(kind, on);
}

void Host::follow(const settings::Settings& settings) {
    settings_ = settings;
    fitLens(camera(), settings_.camera, size());
    window_->setSyncToVBlank(screen_ == Screen::Display && settings_.video.vsync);
}

void Host::show(std::shared_ptr<const world::WorldSource> source, const osg::ref_ptr<Scene>& scene) {
    source_ = std::move(source);
    scene_ = scene;
    viewer_->setSceneData(scene_);
}

Size Host::size() const {
    const osg::Viewport& viewport = *viewer_->getCamera()->getViewport();
    return {static_cast<int>(viewport.width()), static_cast<int>(viewport.height())};
}

Timings Host::timings(unsigned framesAgo) const {
    const unsigned frame = viewer_->getFrameStamp()->getFrameNumber() - framesAgo;
    const auto milliseconds = [&](const char* name) {
        double seconds = 0;
        return viewer_->getCamera()->getStats()->getAttribute(frame, name, seconds) ? seconds * 1000 : std::nan("");
    };
    return {milliseconds("Cull traversal time taken"), milliseconds("Draw traversal time taken"),
            milliseconds("GPU draw time taken")};
}

void Host::draw(double seconds) {
    const bool coversEveryPixel = settings_.look.sky && !scene_->isChanging();
    camera().setClearMask(GL_DEPTH_BUFFER_BIT | (coversEveryPixel ? 0 : GL_COLOR_BUFFER_BIT));
    // Input comes from SDL, so the viewer has no events to traverse.
    viewer_->advance(seconds);
    viewer_->updateTraversal();
    viewer_->renderingTraversals();
}

void Host::drawAndFinish(double seconds) {
    draw(seconds);
    glFinish();
}

osg::ref_ptr<osg::Image> Host::drawPicture(double seconds) {
    const osg::ref_ptr reader = new ReadPicture;
    camera().setFinalDrawCallback(reader);
    draw(seconds);
    camera().setFinalDrawCallback(nullptr);
    return reader->image;
}

}  // namespace farshore::app
