#include "apps/farshore/viewer/liveworld.hpp"

#include <SDL.h>

#include "apps/farshore/console.hpp"
#include "apps/farshore/overview.hpp"

namespace farshore::app {
namespace {

/// The scene would follow each `Water.ini` by itself, over whatever layers lie above that file.
settings::Settings forScene(settings::Settings settings) {
    settings.water.iniFiles.clear();
    return settings;
}

settings::Settings settingsOf(const Reading& reading) {
    return forScene(reading.world.settings.settings);
}

HostOptions optionsFor(const Arguments& arguments, Screen screen, Reader& reader, const core::Log& log) {
    return {.screen = screen, .framing = readFraming(arguments), .scene = {log}, .open = [&reader] {
                sources::OpenedWorld world = reader.openFirst();
                world.settings.settings = forScene(world.settings.settings);
                return world;
            }};
}

/// Only what has changed, so that a window stays as the player has made it.
void changeWindow(Window& window, const settings::Video& before, const settings::Video& after) {
    if (after.fullscreen != before.fullscreen) window.setFullScreen(after.fullscreen);
    Size size;
    SDL_GetWindowSize(window.handle(), &size.width, &size.height);
    const Size present = size;
    if (after.resolutionX != before.resolutionX) size.width = after.resolutionX;
    if (after.resolutionY != before.resolutionY) size.height = after.resolutionY;
    if (size != present) window.setSize(size);
}

float shareOf(std::size_t built, std::size_t left) {
    return static_cast<float>(built) / static_cast<float>(std::max<std::size_t>(built + left, 1));
}

}  // namespace

LiveWorld::LiveWorld(const Arguments& arguments, Screen screen, const core::Log& log)
    : log_(log),
      reader_(arguments, log),
      host_(arguments, optionsFor(arguments, screen, reader_, log)),
      navigator_(host_.source(), host_.pose(), host_.settings().camera.nearClip, log),
      reading_(reader_.latest()),
      edits_(reader_.edits()),
      postedEdits_(edits_),
      reloader_(reader_, log),
      nextWorld_(log) {
    if (host_.settings().video.fullscreen && !arguments.has(sizeOption.name)) host_.window().setFullScreen(true);
}

LiveWorld::~LiveWorld() {
    isClosing_ = true;
}

void LiveWorld::open(const std::filesystem::path& path) {
    reloader_.post([path](Reader& reader) { reader.open(path); });
}

void LiveWorld::reopen() {
    reloader_.post(&Reader::reopen);
}

void LiveWorld::update() {
    if (edits_ != postedEdits_) {
        postedEdits_ = edits_;
        reloader_.post([edits = edits_](Reader& reader) { reader.setEdits(edits); });
    }
    nextWorld_.collect();
    if (nextWorld_.empty()) {
        if (std::optional<Reading> reading = reloader_.take()) take(std::move(*reading));
    }
    trackLoading();
}

void LiveWorld::take(Reading reading) {
    if (reading.errors != reading_.errors) std::ranges::for_each(reading.errors, sayError);
    reading_.errors = reading.errors;
    if (reading.path != reading_.path) return moveToWorld(std::move(reading));
    if (reading.world.source != reading_.world.source) return replaceSource(std::move(reading));
    host_.scene().setSettings(settingsOf(reading));
    adopt(std::move(reading));
}

void LiveWorld::replaceSource(Reading reading) {
    nextWorld_.start([this, reading = std::move(reading), eye = onMap(host_.pose().eye)] {
        return [this, reading, ground = std::make_shared<GroundProbe>(reading.world.source, eye, log_)] {
            host_.scene().setSource(reading.world.source, settingsOf(reading));
            host_.show(reading.world.source, &host_.scene());
            navigator_.setGround(ground);
            adopt(reading);
        };
    });
}

/// The eye jumps, so a scene of its own is loaded for where that will be while the old one is drawn.
void LiveWorld::moveToWorld(Reading reading) {
    nextWorld_.start([this, reading = std::move(reading), size = host_.size()] {
        const auto& source = reading.world.source;
        const Pose pose = openingPose(*source);
        const osg::ref_ptr camera = new osg::Camera;
        fitLens(*camera, settingsOf(reading).camera, size);
        camera->setViewMatrix(viewMatrix(pose));
        const osg::ref_ptr scene = new Scene(source, settingsOf(reading), {log_});
        scene->load(*camera, Reach::InView, [this](std::size_t built, std::size_t left) {
            progress_ = shareOf(built, left);
            return !isClosing_;
        });
        return [this, reading, pose, scene, ground = std::make_shared<GroundProbe>(source, onMap(pose.eye), log_)] {
            scene->prepare(*host_.window().getState());
            host_.show(reading.world.source, scene);
            navigator_.setGround(ground);
            navigator_.jumpTo(pose);
            adopt(reading);
        };
    });
}

/// Gives the host and the eye their part, after the scene has had its own.
void LiveWorld::adopt(Reading reading) {
    reading_ = std::move(reading);
    const settings::Settings chosen = settingsOf(reading_);
    changeWindow(host_.window(), host_.settings().video, chosen.video);
    host_.follow(chosen);
    navigator_.setWorld(host_.source()->info(), chosen.camera.nearClip);
}

void LiveWorld::trackLoading() {
    Scene& scene = host_.scene();
    isFirstPicture_ = isFirstPicture_ && !scene.drawn(host_.camera()).ready;
    const bool isBuilding = isFirstPicture_ || scene.isChanging();
    if (!isBuilding && nextWorld_.empty() && !reloader_.isBusy()) {
        busySince_.reset();
        progress_ = 0;
        return;
    }
    if (!busySince_) busySince_ = Clock::now();
    if (!isBuilding || !nextWorld_.empty()) return;
    const PagingCounters paging = scene.paging();
    progress_ = std::max(progress_.load(), shareOf(paging.resident, paging.building + paging.uploading));
}

std::optional<Banner> LiveWorld::loading() const {
    constexpr std::chrono::milliseconds noticeable(300);
    if (!busySince_ || (!isFirstPicture_ && Clock::now() - *busySince_ < noticeable)) return std::nullopt;
    return Banner{.text = "Loading", .progress = progress_};
}

}  // namespace farshore::app
