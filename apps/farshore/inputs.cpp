#include "apps/farshore/inputs.hpp"

#include <fmt/format.h>

#include "components/core/text.hpp"
#include "components/settings/waterini.hpp"
#include "components/sources/open.hpp"

namespace farshore::app {
namespace {

void requireNone(const std::vector<std::string>& errors) {
    if (!errors.empty()) throw std::runtime_error(fmt::to_string(fmt::join(errors, "\nerror: ")));
}

settings::IniFile layerOf(const std::string& assignment) {
    if (auto layer = settings::parseAssignment(assignment, {"--set"})) return std::move(*layer);
    throw UsageError("--set must be \"Section/key=value\", got " + core::inQuotes(assignment));
}

}  // namespace

std::vector<Option> withSettingsOptions(std::vector<Option> own) {
    own.push_back({"settings", "FILE", "Settings in place of ~/.config/farshore/settings.cfg. Repeatable", true});
    own.push_back({"water-ini", "FILE", "A Water.ini or map.ini, over those settings. Repeatable", true});
    own.push_back({"set", "\"Section/key=value\"", "One setting, over all others. Repeatable", true});
    return own;
}

UserLayers readUserLayers(const Arguments& arguments, IfAbsent ifAbsent) {
    UserLayers layers;
    const auto attempt = [&layers](const auto& read) {
        try {
            read();
        } catch (const core::InputError& error) {
            layers.errors.emplace_back(error.what());
        }
    };
    if (!arguments.has("settings")) attempt([&] { layers.files = settings::readUserFile(); });
    for (const std::string& path : arguments.all("settings")) {
        if (std::error_code unknown; ifAbsent == IfAbsent::Empty && !std::filesystem::exists(path, unknown)) continue;
        attempt([&] { layers.files.push_back(settings::readIni(path)); });
    }
    for (const std::string& path : arguments.all("water-ini")) {
        attempt([&] { layers.files.push_back(settings::readWaterIni(path)); });
    }
    for (const std::string& assignment : arguments.all("set")) {
        attempt([&] { layers.files.push_back(layerOf(assignment)); });
    }
    return layers;
}

void requireValid(const settings::Resolved& resolved, const core::Log& log) {
    for (const std::string& warning : resolved.warnings) log.warn(warning);
    requireNone(resolved.errors);
}

std::vector<settings::IniFile> requireValid(UserLayers layers) {
    requireNone(layers.errors);
    return std::move(layers.files);
}

sources::OpenedWorld openWorld(const Arguments& arguments, const core::Log& log) {
    auto world = sources::openWorld(arguments.operand().value(), requireValid(readUserLayers(arguments)), log);
    requireValid(world.settings, log);
    return world;
}

}  // namespace farshore::app
