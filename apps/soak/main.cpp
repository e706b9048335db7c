// Plays the same lap of flight, teleports, edits and changes of settings over and over, and checks that memory and GL
// objects stay level and that the driver has nothing to say. See docs/limits.md.
#include <fstream>
#include <thread>

#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include "apps/farshore/host.hpp"
#include "apps/farshore/inputs.hpp"
#include "apps/farshore/route.hpp"
#include "apps/soak/glwatch.hpp"
#include "components/world/editableworld.hpp"

namespace farshore::soak {
namespace {

constexpr int framesPerLeg = 40;

/// What is held at the end of a lap.
struct Level {
    double residentMib = 0;
    double allocatedMib = 0;  ///< From the heap, whether or not it has been touched.
    std::size_t glObjects = 0;
};

double residentMib() {
    malloc_trim(
        0);  // After a change of settings glibc keeps up to 200 MiB of freed chunks, on some laps and not others.
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

double allocatedMib() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

class Player {
public:
    explicit Player(app::Host& host)
        : host_(host),
          scene_(host.scene()),
          settings_(host.settings()),
          ground_(std::make_shared<world::EditableWorld>(host.source())),
          flight_(app::planFlight(*host.source(), host.pose())) {
        scene_.setSource(ground_, settings_);
    }

    /// Each leg starts with a teleport. The lap ends as it began, fully loaded.
    Level lap(int number) {
        const std::span views = debugViews();
        fly(0);
        scene_.setDebugView(views[number % views.size()].view);
        fly(25);
        scene_.setDebugView(DebugView::None);
        changeSettings(number);
        fly(10);
        restoreSettings();
        fly(18);
        host_.aim(flight_.front().pose);
        scene_.load(host_.camera(), Reach::AllRound);
        for (int frame = 0; frame < 3; ++frame) host_.drawAndFinish(seconds_);
        return {residentMib(), allocatedMib(), liveGlObjects()};
    }

private:
    void fly(double from) {
        for (int frame = 0; frame < framesPerLeg; ++frame) {
            host_.aim(app::poseAt(flight_, from + frame / 20.0));
            if (frame % 10 == 0) edit(frame % 20 == 0);
            host_.drawAndFinish(seconds_ += 0.05);
        }
    }

    /// Under the eye: makes a mound and takes an object away, or undoes the like.
    void edit(bool makes) {
        const osg::Vec3d eye = host_.pose().eye;
        const double metre = ground_->info().unitsPerMetre;
        if (ground_->info().area.contains(app::onMap(eye)))
            ground_->apply({.centre = app::onMap(eye), .radius = 20 * metre, .height = (makes ? 0.1 : -0.1) * metre});
        scene_.setLamp(makes ? 1 : 2, {.position = eye, .radius = static_cast<float>(300 * metre)});
        scene_.setHour(seconds_);
        const core::Rect near = core::Rect{app::onMap(eye), app::onMap(eye)}.grown(30 * metre);
        for (const world::Object& object : ground_->readObjects({near}).value_or({})) {
            if (makes) scene_.remove(object.id);
            if (!makes) scene_.place(object);
        }
    }

    /// Odd laps keep their chunks, and even ones build others.
    void changeSettings(int lap) {
        settings::Settings changed = settings_;
        changed.look.exposure = 0.8;
        changed.look.bloom = changed.look.bloom > 0 ? 0 : 0.1;
        changed.water.waveHeight /= 2;
        if (lap % 2 == 0) changed.terrain.lodFactor *= 0.7;
        scene_.setSettings(changed);
    }

    void restoreSettings() {
        const app::Clock::time_point start = app::Clock::now();
        scene_.setSettings(settings_);
        int frames = 1;
        for (host_.drawAndFinish(seconds_); scene_.isChanging(); ++frames) {
            std::this_thread::sleep_until(start + frames * std::chrono::microseconds(16'667));
            host_.drawAndFinish(seconds_);
        }
        const std::chrono::duration<double> taken = app::Clock::now() - start;
        fmt::print("a change of settings showed after {} frames, {:.2f} s\n", frames, taken.count());
    }

    app::Host& host_;
    Scene& scene_;
    settings::Settings settings_;
    std::shared_ptr<world::EditableWorld> ground_;
    app::Flight flight_;
    double seconds_ = 0;
};

/// Whether the last third of the laps holds no more than the middle third did.
bool isLevel(std::span<const Level> laps) {
    const std::size_t third = laps.size() / 3;
    const auto grows = [&](auto measure) {
        const auto most = [&](std::size_t from) {
            return static_cast<double>(std::ranges::max(laps.subspan(from, third), {}, measure).*measure);
        };
        return most(laps.size() - third) > 1.05 * most(third);
    };
    return third == 0 || !(grows(&Level::residentMib) || grows(&Level::allocatedMib) || grows(&Level::glObjects));
}

int run(const std::vector<std::string>& words) {
    const app::Arguments arguments(words, app::withSettingsOptions({app::sizeOption, {"minutes", "M", "How long"}}),
                                   app::Clock::now());
    if (!arguments.operand())
        throw app::UsageError("usage: farshore-soak WORLD [--minutes M] [--size WxH] [--set ...]");
    const double seconds = 60 * arguments.number("minutes", 0, 1e4).value_or(30);
    std::atomic<std::size_t> messages = 0;
    const app::VideoDriver driver(app::Screen::Offscreen);
    askForDebugContext();
    app::Host host(arguments, {.framing = app::readFraming(arguments)});
    countGlMessages(messages);

    Player player(host);
    std::vector<Level> laps;
    do {
        const Level& level = laps.emplace_back(player.lap(static_cast<int>(laps.size())));
        fmt::print("lap {}, {:.0f} s: {:.0f} MiB resident, {:.0f} allocated, {} GL objects, {} GL messages\n",
                   laps.size(), arguments.secondsSinceStart(), level.residentMib, level.allocatedMib, level.glObjects,
                   messages.load());
        std::fflush(stdout);
    } while (arguments.secondsSinceStart() < seconds);
    return messages == 0 && isLevel(laps) ? 0 : 1;
}

}  // namespace
}  // namespace farshore::soak

int main(int argc, char** argv) try {
    mallopt(M_ARENA_MAX, 4);  // As the command does.
    return farshore::soak::run({argv + 1, argv + argc});
} catch (const std::exception& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return 2;
}
