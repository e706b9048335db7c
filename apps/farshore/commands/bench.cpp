#include "apps/farshore/bench/page.hpp"
#include "apps/farshore/bench/sweep.hpp"
#include "apps/farshore/command.hpp"
#include "apps/farshore/console.hpp"
#include "apps/farshore/inputs.hpp"
#include "apps/farshore/output.hpp"

namespace farshore::app {
namespace {

std::optional<std::size_t> countOf(const Arguments& arguments, const std::string& name, double min, double max) {
    const std::optional<double> number = arguments.number(name, min, max);
    if (number && *number != std::trunc(*number)) throw UsageError("--" + name + " must be a whole number");
    return number.transform([](double whole) { return static_cast<std::size_t>(whole); });
}

Plan readPlan(const Arguments& arguments) {
    Plan plan{.framing = readFraming(arguments),
              .mostFrames = countOf(arguments, "frames", 1, 1e9).value_or(SIZE_MAX),
              .isPaced = !arguments.has("unpaced"),
              .timesPasses = arguments.has("passes") || arguments.has("html"),
              .isForPage = arguments.has("html")};
    if (const auto path = arguments.text("path")) plan.flight = readFlight(*path, {});
    return plan;
}

void writePage(const std::filesystem::path& file, Report data, const Arguments& arguments) {
    data["world"] = arguments.operand().value();
    data["path"] = arguments.text("path").value_or("");
    data["paced"] = !arguments.has("unpaced");
    data["unix_time"] = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
    data["frames_per_second"] = framesPerSecond;
    data["late_ms"] = lateMilliseconds;
    writeOutput(file, pageOf(data), IfExists::Replace);
    say("Wrote " + std::filesystem::absolute(file).lexically_normal().string());
}

Exit run(const Arguments& arguments) {
    const std::optional<Sweep> sweep = arguments.text("sweep").transform(parseSweep);
    const std::optional<std::size_t> poses = countOf(arguments, "poses", 0, 16);
    if (poses && !sweep) throw UsageError("--poses goes with --sweep");
    const Plan plan = readPlan(arguments);
    const std::optional<std::string> page = arguments.text("html");
    if (page) requireWritable(*page);

    Report result;
    if (sweep) {
        result = runSweep(*sweep, arguments, plan, poses.value_or(3));
        printSweep(result, arguments);
    } else {
        result["runs"].push_back(Trial(arguments, plan).fly());
        print(result["runs"].front().at("summary"), arguments);
    }
    if (page) writePage(*page, std::move(result), arguments);
    return Exit::Success;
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
                 {"html", "F.html", "Also write a page with charts, pictures, settings and hardware"},
                 {"sweep", "\"Section/key=A,B\"", "Fly once with each value, and compare times and pictures"},
                 {"poses", "N", "How many pictures a sweep compares with the reference (default: 3)"},
                 jsonOption}),
            .examples =
                "  farshore bench N43E007.hgt --size 1920x1080\n"
                "  farshore bench demo --path flight.csv --frames 300 --set \"Terrain/lod factor=2\" --json\n"
                "  farshore bench demo --html report.html\n"
                "  farshore bench demo --sweep \"Terrain/lod factor=0.5,1,2\" --html sweep.html\n",
            .run = run};
}

}  // namespace farshore::app
