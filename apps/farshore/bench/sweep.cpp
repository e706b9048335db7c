#include "apps/farshore/bench/sweep.hpp"

#include <cstring>
#include <ranges>

#include <fmt/core.h>

#include "apps/farshore/bench/apart.hpp"
#include "apps/farshore/bench/page.hpp"
#include "apps/farshore/bench/similarity.hpp"
#include "apps/farshore/console.hpp"
#include "apps/farshore/inputs.hpp"
#include "components/core/text.hpp"
#include "components/settings/schema.hpp"

namespace farshore::app {
namespace {

constexpr std::size_t mostValues = 8;  ///< As many as the page has colours for.

/// As if the command had just been given, with this value. It took `startUp` to get as far as the sweep.
Arguments startedWith(const Sweep& sweep, const std::string& value, const Arguments& arguments, double startUp) {
    return arguments.with("set", sweep.setting + '=' + value).startedAgo(startUp);
}

/// A value can be in range and still clash with the world's settings. Reading the files also leaves them in the
/// system's cache, for the first run as for the others.
Report openWithEach(const Sweep& sweep, const Arguments& arguments) {
    const core::Log silent(core::Log::Sink{});
    for (const std::string& value : sweep.values)
        static_cast<void>(openWorld(startedWith(sweep, value, arguments, 0), silent));
    return {};
}

Report packed(const core::Image& image) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(image.pixels.data());
    return {{"width", image.width},
            {"height", image.height},
            {"pixels", Report::binary({bytes, bytes + std::span(image.pixels).size_bytes()})}};
}

core::Image unpacked(const Report& report) {
    core::Image image(report.at("width").get<int>(), report.at("height").get<int>());
    std::ranges::copy(report.at("pixels").get_binary(), reinterpret_cast<std::uint8_t*>(image.pixels.data()));
    return image;
}

Report drawReferences(const Arguments& arguments, const Plan& plan, std::size_t poses) {
    Report references = Report::array();
    if (poses == 0) return references;
    Trial trial(arguments, plan, Shortcuts::None);
    const std::vector<double> moments = trial.moments(poses);
    for (const double seconds : moments) {
        say(fmt::format("Drawing reference picture {} of {}", references.size() + 1, moments.size()));
        references.push_back({{"seconds", seconds}, {"picture", packed(trial.pictureAt(seconds))}});
    }
    return references;
}

void addPictureErrors(Report& run, Trial& trial, const Report& references, bool isForPage) {
    double sum = 0;
    for (const Report& reference : references) {
        const core::Image picture = trial.pictureAt(reference.at("seconds").get<double>());
        const Difference difference = compare(picture, unpacked(reference.at("picture")));
        sum += difference.error;
        if (!isForPage) continue;
        run["poses"].push_back(
            {{"error", difference.error}, {"picture", asDataUri(picture)}, {"map", asDataUri(difference.map)}});
    }
    run["summary"]["picture_error"] =
        references.empty() ? Report() : Report(std::round(1e4 * sum / static_cast<double>(references.size())) / 1e4);
}

Report forPage(Report references) {
    for (Report& reference : references) reference["picture"] = asDataUri(unpacked(reference.at("picture")));
    return references;
}

void printTable(const std::string& setting, const Report& runs) {
    constexpr std::pair<const char*, const char*> columns[] = {
        {"frame p50 ms", "/frame_ms/p50"}, {"frame p99 ms", "/frame_ms/p99"}, {"late", "/late_frames"},
        {"unready", "/unready_frames"},    {"triangles", "/triangles"},       {"load s", "/load_s"},
        {"rss mib", "/peak_rss_mib"},      {"gpu mib", "/gpu_mib"},           {"picture error", "/picture_error"}};
    std::size_t width = setting.size();
    for (const Report& run : runs) width = std::max(width, run.at("value").get<std::string>().size());

    fmt::print("{:<{}}", setting, width);
    for (const auto& [heading, path] : columns) fmt::print("  {}", heading);
    for (const Report& run : runs) {
        fmt::print("\n{:<{}}", run.at("value").get<std::string>(), width);
        for (const auto& [heading, path] : columns)
            fmt::print("  {:>{}}", cellOf(run.at(Report::json_pointer(path))), std::strlen(heading));
    }
    fmt::print("\n");
}

}  // namespace

Sweep parseSweep(std::string_view text) {
    const auto malformed = [text] {
        return UsageError(fmt::format("--sweep must be \"Section/key=A,B\", with 2 to {} values, got {}", mostValues,
                                      core::inQuotes(text)));
    };
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) throw malformed();
    Sweep sweep;
    for (const auto part : std::views::split(text.substr(equals + 1), ',')) {
        const std::string value(core::trim(std::string_view(part)));
        const auto layer = settings::parseAssignment(std::string(text.substr(0, equals + 1)) + value, {"--sweep"});
        if (!layer || value.empty()) throw malformed();
        const settings::IniEntry& entry = layer->entries.front();
        const settings::Setting& setting = *settings::findSetting(entry.section, entry.key);
        if (setting.section == "Video") throw UsageError("--sweep compares pictures of one size, so no [Video] key");
        settings::Settings scratch;
        setting.assign(scratch, entry);
        sweep.setting = setting.name();
        sweep.values.push_back(value);
    }
    if (sweep.values.size() < 2 || sweep.values.size() > mostValues) throw malformed();
    return sweep;
}

Report runSweep(const Sweep& sweep, const Arguments& arguments, const Plan& plan, std::size_t poses) {
    const double startUp = arguments.secondsSinceStart();
    const Apart checked([&] { return openWithEach(sweep, arguments); });
    const Apart references([&] { return drawReferences(arguments, plan, poses); });
    std::vector<Apart> runs;
    for (const std::string& value : sweep.values) {
        say(fmt::format("{} = {} ({} of {})", sweep.setting, value, runs.size() + 1, sweep.values.size()));
        runs.emplace_back([&] {
            Trial trial(startedWith(sweep, value, arguments, startUp), plan);
            Report run = trial.fly();
            run["value"] = value;
            addPictureErrors(run, trial, references.result(), plan.isForPage);
            return run;
        });
    }

    Report result{{"setting", sweep.setting}};
    for (const Apart& run : runs) result["runs"].push_back(run.result());
    if (plan.isForPage) result["references"] = forPage(references.result());
    return result;
}

void printSweep(const Report& result, const Arguments& arguments) {
    Report runs;
    for (const Report& run : result.at("runs")) {
        runs.push_back({{"value", run.at("value")}});
        runs.back().update(run.at("summary"));
    }
    if (arguments.has(jsonOption.name)) {
        print({{"setting", result.at("setting")}, {"runs", runs}}, arguments);
    } else {
        printTable(result.at("setting").get<std::string>(), runs);
    }
}

}  // namespace farshore::app
