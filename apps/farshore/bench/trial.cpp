#include "apps/farshore/bench/trial.hpp"

#include <random>
#include <ranges>

#include <fmt/core.h>

#include "apps/farshore/bench/machine.hpp"
#include "apps/farshore/bench/page.hpp"
#include "apps/farshore/overview.hpp"
#include "apps/farshore/route.hpp"
#include "components/settings/schema.hpp"

namespace farshore::app {
namespace {

Report settingsOf(const Host& host) {
    Report rows;
    for (const auto& [setting, origin] : std::views::zip(settings::schema(), host.origins())) {
        rows[setting.name()] = {
            {"value", setting.text(host.settings())}, {"origin", origin.origin}, {"help", setting.help}};
    }
    return rows;
}

core::Image fromRgb(const osg::Image& rgb) {
    core::Image image(rgb.s(), rgb.t());
    for (int y = 0; y < image.height; ++y) {
        const unsigned char* channels = rgb.data(0, y);
        for (int x = 0; x < image.width; ++x, channels += 3) image.at(x, y) = {channels[0], channels[1], channels[2]};
    }
    return image;
}

}  // namespace

Trial::ScratchFolder::ScratchFolder()
    : path(std::filesystem::temp_directory_path() /
           fmt::format("farshore-{:x}{:x}", std::random_device()(), std::random_device()())) {}

Trial::ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

Trial::Trial(const Arguments& arguments, const Plan& plan, Shortcuts shortcuts)
    : plan_(plan), host_(arguments, hostOptions(shortcuts)) {
    if (shortcuts == Shortcuts::Taken) host_.drawAndFinish(0);  // The first frame belongs to loading.
    loadSeconds_ = arguments.secondsSinceStart();
}

HostOptions Trial::hostOptions(Shortcuts shortcuts) {
    const auto start = [&flight = plan_.flight](const world::WorldSource& source) {
        if (flight.empty()) flight = planFlight(source, openingPose(source));
        return flight.front().pose;
    };
    return {.framing = plan_.framing,
            .scene = {.reference = shortcuts == Shortcuts::None,
                      .cacheFolder = cache_.path,
                      .timePasses = plan_.timesPasses},
            .start = start};
}

std::size_t Trial::frames() const {
    const auto whole = static_cast<std::size_t>(std::llround(plan_.flight.back().seconds * framesPerSecond));
    return std::clamp(whole, 1UZ, plan_.mostFrames);
}

Report Trial::fly() {
    const Measures measures = app::fly(host_, plan_.flight, frames(), plan_.isPaced);
    const Size size = host_.window().size();
    Report summary{{"renderer", Window::renderer()},
                   {"size", {size.width, size.height}},
                   {"frames", frames()},
                   {"load_s", toThousandths(loadSeconds_)}};
    summary.update(summaryOf(measures));
    if (!plan_.isForPage) return {{"summary", summary}};
    return {{"summary", summary},
            {"series", seriesOf(measures)},
            {"worst", picturesOfWorst(measures)},
            {"settings", settingsOf(host_)},
            {"machine", describeMachine()}};
}

Report Trial::picturesOfWorst(const Measures& measures) {
    constexpr std::size_t count = 4;
    Report pictures;
    for (const std::size_t frame : worstFrames(measures.frameMs, count)) {
        const Pose pose = poseAt(plan_.flight, secondsOf(frame));
        pictures.push_back({{"frame", frame},
                            {"eye", reportOf(pose.eye)},
                            {"look_at", reportOf(pose.target)},
                            {"picture", asDataUri(pictureAt(secondsOf(frame)))}});
    }
    return pictures;
}

std::vector<double> Trial::moments(std::size_t count) const {
    count = std::min(count, frames());
    std::vector<double> seconds;
    for (std::size_t part = 0; part < count; ++part)
        seconds.push_back(secondsOf((2 * part + 1) * frames() / (2 * count)));
    return seconds;
}

core::Image Trial::pictureAt(double seconds) {
    host_.aim(poseAt(plan_.flight, seconds));
    // Shadows and the mirror show what is out of view, and the picture must not depend on what happens to be loaded.
    host_.scene().load(host_.camera(), Reach::AllRound);
    return fromRgb(*host_.drawPicture(seconds));
}

}  // namespace farshore::app
