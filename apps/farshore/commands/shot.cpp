#include <ranges>

#include <fmt/format.h>

#include "apps/farshore/command.hpp"
#include "apps/farshore/console.hpp"
#include "apps/farshore/host.hpp"
#include "apps/farshore/inputs.hpp"
#include "apps/farshore/output.hpp"
#include "apps/farshore/png.hpp"
#include "apps/farshore/report.hpp"
#include "components/core/text.hpp"

namespace farshore::app {
namespace {

Report reportOn(Host& host, double loadSeconds) {
    const Selected selected = host.scene().selected(host.camera());
    const Drawn drawn = host.scene().drawn(host.camera());
    return {{"load_s", toThousandths(loadSeconds)},
            {"chunks", selected.chunks},
            {"composite_maps", selected.compositeMaps},
            {"composite_pieces", selected.compositePieces},
            {"terrain_vertices", selected.terrainVertices},
            {"objects", selected.objects},
            {"merged_objects", selected.mergedObjects},
            {"draw_calls", drawn.drawCalls},
            {"triangles", drawn.triangles},
            {"eye", reportOf(host.pose().eye)},
            {"look_at", reportOf(host.pose().target)}};
}

/// What `--debug` asks for.
struct Debugging {
    DebugView view = DebugView::None;
    bool isFrozen = false;
};

Debugging readDebugging(const Arguments& arguments) {
    Debugging debugging;
    for (const std::string& name : arguments.all("debug")) {
        const auto known = std::ranges::find(debugViews(), name, &DebugViewInfo::name);
        if (name == "frozen") {
            debugging.isFrozen = true;
        } else if (known != debugViews().end()) {
            if (debugging.view != DebugView::None) throw UsageError("--debug takes one view, and frozen");
            debugging.view = known->view;
        } else {
            const auto names = debugViews() | std::views::transform(&DebugViewInfo::name);
            throw UsageError(
                fmt::format("--debug must be {} or frozen, got {}", fmt::join(names, ", "), core::inQuotes(name)));
        }
    }
    if (arguments.has("from") && !debugging.isFrozen) throw UsageError("--from needs --debug frozen");
    return debugging;
}

/// Where to look from at what a frozen eye culls: the place that was asked for, or else high above and behind it.
Pose onlooker(const Pose& frozen, std::span<const double> from, double cellSize) {
    osg::Vec3d ahead(onMap(frozen.target - frozen.eye), 0);
    ahead.normalize();
    if (!from.empty()) return {{from[0], from[1], from[2]}, frozen.target};
    return {frozen.eye + (osg::Vec3d(0, 0, 12) - ahead * 8) * cellSize, frozen.eye + ahead * (6 * cellSize)};
}

Exit run(const Arguments& arguments) {
    if (!arguments.has("output")) throw UsageError("shot needs a file to write: -o picture.png");
    const std::filesystem::path output = *arguments.text("output");
    const bool counting = arguments.has(jsonOption.name);
    const double seconds = arguments.number("time", -1e9, 1e9).value_or(0);
    const HostOptions options{.framing = readFraming(arguments),
                              .reach = Reach::AllRound,
                              .scene = {.reference = arguments.has("reference")}};
    const Debugging debugging = readDebugging(arguments);
    const std::vector<double> from = arguments.numbers("from", "X,Y,Z");
    requireExtension(output, ".png");
    requireWritable(output);

    Host host(arguments, options);
    const osg::Vec3d& eye = host.pose().eye;
    if (options.framing.eye && eye.z() < host.source()->heightAt(onMap(eye))) {
        options.scene.log.warn("the eye is under the ground; `farshore info --at X,Y` gives the ground's height");
    }
    if (debugging.view != DebugView::None) {
        host.scene().setDebugView(debugging.view);
        host.scene().load(host.camera(), options.reach);
    }
    if (debugging.isFrozen) {
        host.scene().setFrozen(true);
        host.aim(onlooker(host.pose(), from, host.source()->info().cellSize));
    }
    const osg::ref_ptr<osg::Image> picture = host.drawPicture(seconds);
    const double loadSeconds = arguments.secondsSinceStart();
    writeOutput(output, asPng(*picture), IfExists::Replace);

    if (counting) {
        for (int frame = 0; frame < 2; ++frame) host.drawAndFinish(seconds);  // The GPU's count of triangles lags.
        print(reportOn(host, loadSeconds), arguments);
    } else {
        say("Wrote " + std::filesystem::absolute(output).lexically_normal().string());
    }
    quit(Exit::Success);
}

}  // namespace

Command shotCommand() {
    return {.name = "shot",
            .operand = "WORLD",
            .summary = "Draws one fully loaded frame to a PNG, with no display",
            .options = withSettingsOptions(
                {{"output,o", "F.png", "The picture to write (required)"},
                 eyeOption,
                 lookAtOption,
                 sizeOption,
                 {"time", "S", "Seconds of simulation, for waves and wind (default: 0)"},
                 hourOption,
                 {"reference", nullptr, "Take no shortcuts: finest ground, whole models"},
                 {"debug", "VIEW",
                  "borders, lod, batches, composite, wireframe, overdraw, shore, collision or quadtree; and frozen, to "
                  "see from outside what the eye culls. Repeatable",
                  true},
                 {"from", "X,Y,Z", "Where a frozen eye is seen from (default: above and behind it)"},
                 {jsonOption.name, nullptr, "Print the load time and the counters as JSON"}}),
            .examples =
                "  farshore shot demo -o demo.png --hour 18\n"
                "  farshore shot N43E007.hgt -o nice.png --eye -19000,15000,900 --look-at -15000,25000,0\n"
                "  farshore shot demo -o chunks.png --debug lod --set \"Terrain/lod factor=2\" --json\n",
            .run = run};
}

}  // namespace farshore::app
