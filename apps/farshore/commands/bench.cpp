#include <map>
#include <random>
#include <thread>

#include <fmt/core.h>
#include <osg/Stats>
#include <sys/resource.h>

#include "apps/farshore/command.hpp"
#include "apps/farshore/console.hpp"
#include "apps/farshore/host.hpp"
#include "apps/farshore/inputs.hpp"
#include "apps/farshore/overview.hpp"
#include "apps/farshore/percentile.hpp"
#include "apps/farshore/report.hpp"
#include "apps/farshore/route.hpp"
#include "components/core/files.hpp"

namespace farshore::app {
namespace {

constexpr double framesPerSecond = 60;
constexpr double lateMilliseconds = 16.7;
constexpr std::size_t trailingFrames = 4;  ///< The GPU's timings arrive a few frames late.
constexpr std::size_t maxFlightBytes = 64 << 20;
constexpr double mebibyte = 1 << 20;

/// One number a frame, in each.
struct Measures {
    std::vector<double> frameMs;
    std::vector<double> cullMs;
    std::vector<double> drawMs;
    std::vector<double> gpuMs;
    std::vector<double> drawCalls;
    std::vector<double> triangles;
    std::map<std::string_view, std::vector<double>> passMs;
    std::size_t unreadyFrames = 0;
    std::size_t peakGpuBytes = 0;
};

void collectTimings(const osg::Stats& stats, unsigned frameNumber, Measures& measures) {
    const auto collect = [&](const char* name, std::vector<double>& milliseconds) {
        if (double seconds = 0; stats.getAttribute(frameNumber, name, seconds)) milliseconds.push_back(seconds * 1000);
    };
    collect("Cull traversal time taken", measures.cullMs);
    collect("Draw traversal time taken", measures.drawMs);
    collect("GPU draw time taken", measures.gpuMs);
}

/// Each frame moves the camera and the clock by one step. If paced, an early frame sleeps; a late one is not made up
/// for.
Measures fly(Host& host, const Flight& flight, std::size_t frames, bool isPaced) {
    const auto step = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(1 / framesPerSecond));
    osg::Stats& stats = *host.camera().getStats();
    stats.collectStats("rendering", true);
    stats.collectStats("gpu", true);

    Measures measures;
    ProgressLine progress;
    Clock::time_point due;
    for (std::size_t frame = 1; frame <= frames + trailingFrames; ++frame) {
        const double seconds = static_cast<double>(std::min(frame, frames)) / framesPerSecond;
        due = std::max(due + step, Clock::now());
        if (isPaced) std::this_thread::sleep_until(due);

        const Clock::time_point start = Clock::now();
        host.aim(poseAt(flight, seconds));
        host.drawAndFinish(seconds);
        const std::chrono::duration<double, std::milli> taken = Clock::now() - start;

        if (frame > trailingFrames) collectTimings(stats, host.frameNumber() - trailingFrames, measures);
        if (frame > frames) continue;
        const Drawn drawn = host.scene().drawn(host.camera());
        measures.frameMs.push_back(taken.count());
        measures.drawCalls.push_back(static_cast<double>(drawn.drawCalls));
        measures.triangles.push_back(static_cast<double>(drawn.triangles));
        for (const auto& [name, milliseconds] : drawn.passes) measures.passMs[name].push_back(milliseconds);
        measures.unreadyFrames += drawn.ready ? 0 : 1;
        measures.peakGpuBytes = std::max(measures.peakGpuBytes, host.scene().paging().gpuBytes);
        progress.show("Flying", frame, frames, "frames");
    }
    return measures;
}

/// Null where the driver has no timer.
Report spreadOf(const std::vector<double>& values) {
    if (values.empty()) return {};
    const auto at = [&values](double share) { return toThousandths(percentile(values, share)); };
    return {{"p50", at(0.5)}, {"p99", at(0.99)}, {"p999", at(0.999)}, {"max", at(1)}};
}

double peakResidentBytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024;
}

Report reportOn(const Measures& measures, Size size, double loadSeconds) {
    Report report{
        {"renderer", Window::renderer()},
        {"size", {size.width, size.height}},
        {"frames", measures.frameMs.size()},
        {"load_s", toThousandths(loadSeconds)},
        {"frame_ms", spreadOf(measures.frameMs)},
        {"cull_ms", spreadOf(measures.cullMs)},
        {"draw_ms", spreadOf(measures.drawMs)},
        {"gpu_ms", spreadOf(measures.gpuMs)},
        {"late_frames", std::ranges::count_if(measures.frameMs, [](double ms) { return ms > lateMilliseconds; })},
        {"unready_frames", measures.unreadyFrames},
        {"draw_calls", std::llround(percentile(measures.drawCalls, 0.5))},
        {"triangles", std::llround(percentile(measures.triangles, 0.5))},
        {"peak_rss_mib", std::llround(peakResidentBytes() / mebibyte)},
        {"gpu_mib", std::llround(static_cast<double>(measures.peakGpuBytes) / mebibyte)}};
    for (const auto& [name, milliseconds] : measures.passMs)
        report["pass_ms"][std::string(name)] = toThousandths(percentile(milliseconds, 0.5));
    return report;
}

Exit run(const Arguments& arguments) {
    constexpr double mostFrames = 1e9;
    const double wanted = arguments.number("frames", 1, mostFrames).value_or(mostFrames);
    if (wanted != std::trunc(wanted)) throw UsageError("--frames must be a whole number");
    HostOptions options{.framing = readFraming(arguments)};

    // Loading is timed with an empty disk cache.
    const std::filesystem::path cache =
        std::filesystem::temp_directory_path() /
        fmt::format("farshore-{:x}{:x}", std::random_device()(), std::random_device()());
    options.scene.cacheFolder = cache;
    options.scene.timePasses = arguments.has("passes");
    Flight flight;
    if (const auto path = arguments.text("path"))
        flight = parseFlight(core::readFile(*path, maxFlightBytes), *path, options.scene.log);
    options.start = [&flight](const world::WorldSource& source) {
        if (flight.empty()) flight = planFlight(source, openingPose(source));
        return flight.front().pose;
    };
    Host host(arguments, options);
    host.drawAndFinish(0);  // The first frame belongs to loading.
    const double loadSeconds = arguments.secondsSinceStart();

    const double frames = std::clamp(std::round(flight.back().seconds * framesPerSecond), 1.0, wanted);
    const Measures measures = fly(host, flight, static_cast<std::size_t>(frames), !arguments.has("unpaced"));
    print(reportOn(measures, host.window().size(), loadSeconds), arguments);
    std::error_code ignored;
    std::filesystem::remove_all(cache, ignored);
    quit(Exit::Success);
}

}  // namespace

Command benchCommand() {
    return {.name = "bench",
            .operand = "WORLD",
            .summary = "Times a flight at 60 frames a second, with no display",
            .options = withSettingsOptions(
                {{"path", "FLIGHT.csv", "Rows of t,x,y,z,look_x,look_y,look_z (default: 30 s over the land)"},
                 sizeOption,
                 {"frames", "N", "Fly only the first N frames"},
                 {"unpaced", nullptr, "Draw each frame as soon as the last is done"},
                 {"passes", nullptr, "Also time each pass on the GPU"},
                 jsonOption}),
            .examples =
                "  farshore bench N43E007.hgt --size 1920x1080\n"
                "  farshore bench demo --path flight.csv --frames 300 --set \"Terrain/lod factor=2\" --json\n",
            .run = run};
}

}  // namespace farshore::app
