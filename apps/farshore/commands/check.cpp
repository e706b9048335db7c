#include <ranges>

#include <fmt/core.h>

#include "apps/farshore/command.hpp"
#include "apps/farshore/console.hpp"
#include "apps/farshore/inputs.hpp"
#include "apps/farshore/report.hpp"
#include "components/look/skybox.hpp"
#include "components/look/slots.hpp"
#include "components/settings/schema.hpp"
#include "components/sources/open.hpp"
#include "components/water/images.hpp"

namespace farshore::app {
namespace {

/// Reads those that are there; a missing one has had its warning. Compiling a shader would take a GL context.
void readNamedFiles(const settings::Settings& settings, const core::Log& log) {
    static_cast<void>(look::watchSlots(settings.look, log));
    static_cast<void>(look::loadSkybox(settings.look, log));
    static_cast<void>(water::loadTexture(settings.water, log));
    static_cast<void>(water::loadSky(settings.water, log));
}

/// The settings, with the warnings and errors of every input. One bad input does not hide the faults of the others.
settings::Resolved examine(const Arguments& arguments) {
    const UserLayers user = readUserLayers(arguments);
    settings::Resolved resolved = settings::resolve({.user = user.files});
    std::vector<std::string> warnings;
    const core::Log log([&warnings](const std::string& message) { warnings.push_back(message); });
    if (arguments.operand()) {
        try {
            const sources::OpenedWorld world = sources::openWorld(*arguments.operand(), user.files, log);
            resolved = world.settings;
            world.readEverything();
        } catch (const core::InputError& error) {
            resolved.errors.emplace_back(error.what());
        }
    }
    readNamedFiles(resolved.settings, log);
    resolved.warnings.insert(resolved.warnings.end(), warnings.begin(), warnings.end());
    resolved.errors.insert(resolved.errors.begin(), user.errors.begin(), user.errors.end());
    return resolved;
}

Report reportOn(const settings::Resolved& resolved) {
    Report report;
    for (const auto& [setting, origin] : std::views::zip(settings::schema(), resolved.origins)) {
        const Report value =
            std::visit([](const auto& held) { return Report(held); }, setting.value(resolved.settings));
        report["settings"][setting.name()] = {{"value", value}, {"origin", origin.origin}};
    }
    report["warnings"] = resolved.warnings;
    report["errors"] = resolved.errors;
    return report;
}

void printTable(const settings::Resolved& resolved) {
    for (const auto& [setting, origin] : std::views::zip(settings::schema(), resolved.origins)) {
        fmt::print("{:<48}{:<11} {}\n", setting.name(), setting.text(resolved.settings), origin.origin);
    }
    std::fflush(stdout);
}

Exit run(const Arguments& arguments) {
    const settings::Resolved resolved = examine(arguments);
    if (arguments.has(jsonOption.name)) {
        print(reportOn(resolved), arguments);
    } else {
        printTable(resolved);
    }
    const core::Log log;
    for (const std::string& warning : resolved.warnings) log.warn(warning);
    for (const std::string& error : resolved.errors) sayError(error);
    return resolved.errors.empty() ? Exit::Success : Exit::BadInput;
}

}  // namespace

Command checkCommand() {
    return {.name = "check",
            .operand = "[WORLD]",
            .summary = "Validates every input, and prints each setting's value and where it came from",
            .options = withSettingsOptions({jsonOption}),
            .examples =
                "  farshore check --settings settings.cfg\n"
                "  farshore check demo --water-ini Water.ini | grep Water/\n"
                "  farshore check riviera.farshore --set \"Terrain/lod factor=2\" --json\n",
            .run = run};
}

}  // namespace farshore::app
