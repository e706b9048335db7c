#include "apps/farshore/viewer/viewer.hpp"

#include <cstdio>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include "apps/farshore/output.hpp"
#include "apps/farshore/png.hpp"
#include "apps/farshore/viewer/panels/banners.hpp"
#include "apps/farshore/viewer/panels/help.hpp"
#include "apps/farshore/viewer/panels/object.hpp"
#include "apps/farshore/viewer/panels/paging.hpp"
#include "apps/farshore/viewer/panels/timings.hpp"
#include "components/core/paths.hpp"

namespace farshore::app {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr double hoursPerPress = 0.25;

std::vector<SDL_Event> pollEvents() {
    std::vector<SDL_Event> events;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        events.push_back(event);
        if (Overlay::endsFrame(event)) break;
    }
    return events;
}

void printPose(const Pose& pose) {
    const auto text = [](const osg::Vec3d& at) { return fmt::format("{:.2f},{:.2f},{:.2f}", at.x(), at.y(), at.z()); };
    fmt::print("--eye {} --look-at {}\n", text(pose.eye), text(pose.target));
    std::fflush(stdout);
}

FrameTimes::Sample sampleOf(const Host& host, double seconds) {
    const Timings last = host.timings(0);
    return {seconds * 1000, last.cull, last.draw, host.timings(Timings::gpuLagFrames).gpu};
}

void flip(bool& flag) {
    flag = !flag;
}

}  // namespace

Viewer::Viewer(const Arguments& arguments, Screen screen)
    : firstFlight_(arguments.text(playOption.name).transform([this](const std::string& path) {
          return readFlight(path, notices_.log());
      })),
      world_(arguments, screen, notices_.log()),
      host_(world_.host()),
      navigator_(world_.navigator()),
      overlay_(host_.window()),
      settingsPanel_(world_.edits(), notices_.log()),
      inspector_(host_, notices_.log()),
      viewing_{.hour = readFraming(arguments).hour.value_or(12)},
      errands_(notices_.log()) {
    if (firstFlight_) navigator_.setFlight(*std::exchange(firstFlight_, std::nullopt));
    navigator_.setPlaying(true);
    notices_.tell("Drag to look round, and move with W, A, S and D. F1 shows all the keys.");
}

bool Viewer::frame() {
    const double seconds = awaitFrame();
    errands_.collect();
    world_.update();
    inspector_.update();
    measure(seconds);

    const bool hasPanels = open_ != OpenPanels() || inspector_.report();
    const std::vector<Banner> shown = banners();
    const std::vector<SDL_Event> events = pollEvents();
    const bool hasOverlay = hasPanels || !shown.empty();
    if (hasOverlay) overlay_.begin(events, host_.settings().video.overlayScale);
    for (const SDL_Event& event : events) handle(event);
    navigator_.advance(steering_.read(seconds, overlay_.isTyping()), seconds);
    if (hasOverlay) {
        drawPanels();
        drawBanners(shown);
    }
    overlay_.end();

    drawWorld();
    retitle();
    if (isDone_) errands_.finish();
    return !isDone_;
}

/// Keeps to `[Video] framerate limit`, and returns the seconds since the last frame.
double Viewer::awaitFrame() {
    const double limit = host_.settings().video.framerateLimit;
    if (limit > 0) std::this_thread::sleep_until(lastFrame_ + Seconds(1 / limit));
    const Clock::time_point now = Clock::now();
    return Seconds(now - std::exchange(lastFrame_, now)).count();
}

std::vector<Banner> Viewer::banners() {
    constexpr std::size_t mostErrors = 4;
    std::vector<Banner> all;
    for (const std::string& error : world_.reading().errors) {
        if (all.size() < mostErrors) all.push_back({Banner::Kind::Error, error});
    }
    if (const auto bar = world_.loading()) all.push_back(*bar);
    if (const auto seconds = navigator_.recorded()) {
        all.push_back({Banner::Kind::Warning, fmt::format("Recording: {:.0f} s. R ends it.", *seconds)});
    }
    if (const auto share = navigator_.played()) all.push_back({.text = "Playing", .progress = *share});
    if (viewing_.isFrozen) all.push_back({Banner::Kind::Warning, "Culling and paging are frozen. X lets them go."});
    if (viewing_.debugView != DebugView::None) {
        all.push_back({.text = std::string(debugViews()[std::to_underlying(viewing_.debugView)].legend)});
    }
    all.append_range(notices_.current());
    return all;
}

void Viewer::handle(const SDL_Event& event) {
    if (const auto click = steering_.take(event, overlay_.hasMouse()))
        inspector_.pick(*click * host_.window().pixelsPerPoint());
    if (event.type == SDL_QUIT) askToQuit();
    if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
        const std::unique_ptr<char, void (*)(void*)> name(event.drop.file, SDL_free);
        if (event.type == SDL_DROPFILE) openDropped(name.get());
    }
    if (event.type != SDL_KEYDOWN) return;
    if (const auto digit = digitOf(event.key.keysym, overlay_.isTyping()); digit && *digit < debugViews().size()) {
        viewing_.debugView = debugViews()[*digit].view;
    }
    const std::optional<Action> action = actionOf(event.key.keysym, overlay_.isTyping());
    const bool repeats = action == Action::Earlier || action == Action::Later;
    if (action && (event.key.repeat == 0 || repeats)) perform(*action);
}

void Viewer::perform(Action action) {
    switch (action) {
        case Action::Help:
            return flip(open_.help);
        case Action::Settings:
            return flip(open_.settings);
        case Action::FrameTimes:
            return flip(open_.timings);
        case Action::Paging:
            return flip(open_.paging);
        case Action::Menu:
            return flip(open_.menu);
        case Action::Reopen:
            return world_.reopen();
        case Action::Search:
            open_.settings = true;
            return settingsPanel_.focusSearch();
        case Action::Save:
            return save();
        case Action::Walk:
            return steering_.toggleWalking();
        case Action::Earlier:
        case Action::Later:
            viewing_.hour =
                std::fmod(viewing_.hour + (action == Action::Later ? hoursPerPress : 24 - hoursPerPress), 24);
            return;
        case Action::Freeze:
            return flip(viewing_.isFrozen);
        case Action::Record:
            return toggleRecording();
        case Action::Play:
            return togglePlaying();
        case Action::PrintPose:
            return printPose(navigator_.pose());
        case Action::FullScreen:
            return host_.window().setFullScreen(!host_.window().isFullScreen());
        case Action::Screenshot:
            wantsScreenshot_ = true;
            return;
        case Action::Quit:
            return askToQuit();
    }
}

void Viewer::drawPanels() {
    std::vector<Action> actions;
    if (open_.settings && settingsPanel_.draw(world_.reading().world.settings, open_.settings)) {
        actions.push_back(Action::Save);
    }
    if (open_.timings && times_) drawTimings(*times_, open_.timings);
    if (open_.paging) {
        drawPaging(host_.scene().paging(), host_.scene().drawn(host_.camera()), host_.settings().paging.memoryBudget,
                   open_.paging);
    }
    if (open_.menu) {
        const MenuState state{navigator_.isWalking(),
                              navigator_.speed() / host_.source()->info().unitsPerMetre,
                              navigator_.recorded().has_value(),
                              navigator_.hasFlight(),
                              navigator_.played().has_value(),
                              open_.settings};
        drawMenu(viewing_, state, actions, open_.menu);
    }
    if (inspector_.report() && !drawObject(*inspector_.report())) inspector_.forget();
    if (open_.help) drawHelp(open_.help);
    for (const Action action : actions) perform(action);
}

void Viewer::drawWorld() {
    Scene& scene = host_.scene();  // Which is another after a drop.
    scene.setHour(viewing_.hour);
    scene.setFrozen(viewing_.isFrozen);
    scene.setTimingPasses(open_.timings);
    if (scene.debugView() != viewing_.debugView) scene.setDebugView(viewing_.debugView);
    if (const Size size = host_.window().size(); size != host_.size()) host_.resize(size);
    host_.aim(navigator_.pose());
    const double seconds = Seconds(lastFrame_ - start_).count();
    if (!std::exchange(wantsScreenshot_, false)) return host_.draw(seconds);
    errands_.start([this, picture = host_.drawPicture(seconds)] {
        const std::string path = writeNumbered("farshore", "png", asPng(*picture)).string();
        return [this, path] { notices_.tell("Wrote " + path); };
    });
}

/// Nothing is timed unless the times are shown.
void Viewer::measure(double seconds) {
    if (open_.timings != times_.has_value()) {
        times_ = open_.timings ? std::optional(FrameTimes()) : std::nullopt;
        host_.setTiming(open_.timings);
    }
    if (times_) times_->add(sampleOf(host_, seconds), host_.scene().drawn(host_.camera()).passes);
}

void Viewer::retitle() {
    ++framesSinceTitle_;
    if (lastFrame_ - lastTitle_ < Seconds(0.5)) return;
    const Seconds each = (lastFrame_ - std::exchange(lastTitle_, lastFrame_)) / std::exchange(framesSinceTitle_, 0);
    host_.window().setWindowName(fmt::format("{} | Farshore | {} | {:.1f} ms",
                                             world_.reading().path.filename().string(),
                                             navigator_.isWalking() ? "walking" : "flying", each.count() * 1000));
}

void Viewer::openDropped(const std::filesystem::path& path) {
    if (!core::hasExtension(path, {".csv"})) return world_.open(path);
    errands_.start([this, path] {
        return [this, flight = readFlight(path.string(), notices_.log())] {
            navigator_.setFlight(flight);
            navigator_.setPlaying(true);
        };
    });
}

void Viewer::toggleRecording() {
    if (!navigator_.recorded()) return navigator_.startRecording();
    std::optional<Flight> flight = navigator_.stopRecording();
    if (!flight) return notices_.tell("That was too short to be a flight.");
    errands_.start([this, flight = std::move(*flight)] {
        const std::string path = writeNumbered("flight", "csv", flightText(flight)).string();
        return [this, path] { notices_.tell(fmt::format("Wrote {}. Space plays it.", path)); };
    });
}

void Viewer::togglePlaying() {
    if (!navigator_.hasFlight()) notices_.tell("There is no flight yet. R records one, or drop one on the window.");
    navigator_.setPlaying(!navigator_.played());
}

void Viewer::save() {
    settingsPanel_.commit();
    Edits& edits = world_.edits();
    if (edits.unsaved().empty()) return notices_.tell("No setting has been changed.");
    try {
        edits.save();
        notices_.tell("Saved " + edits.file().string());
    } catch (const core::InputError& error) {
        notices_.log().warnAgain(error.what());
    }
}

void Viewer::askToQuit() {
    const std::vector<settings::Change>& unsaved = world_.edits().unsaved();
    isDone_ = unsaved.empty() || unsaved == warnedOf_;
    warnedOf_ = unsaved;
    if (!isDone_) notices_.log().warnAgain("Some settings are not saved. Ctrl+S saves them; quit again to lose them.");
    if (isDone_ && navigator_.recorded()) toggleRecording();
}

}  // namespace farshore::app
