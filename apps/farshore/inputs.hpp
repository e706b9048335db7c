#pragma once

#include <string>
#include <vector>

#include "apps/farshore/arguments.hpp"
#include "components/core/log.hpp"
#include "components/sources/openedworld.hpp"

namespace farshore::app {

/// A command's own options, and after them `--settings`, `--water-ini` and `--set`.
[[nodiscard]] std::vector<Option> withSettingsOptions(std::vector<Option> own);

/// The settings that lie over the world's.
struct UserLayers {
    std::vector<settings::IniFile> files;
    std::vector<std::string> errors;  ///< Of the files and assignments that were left out.
};

/// What to make of a `--settings` file that does not exist.
enum class IfAbsent { Error, Empty };

[[nodiscard]] UserLayers readUserLayers(const Arguments& arguments, IfAbsent ifAbsent = IfAbsent::Error);

/// Logs the warnings, and throws if there are errors.
void requireValid(const settings::Resolved& resolved, const core::Log& log);
/// Throws if there are errors.
[[nodiscard]] std::vector<settings::IniFile> requireValid(UserLayers layers);

/// The world that the operand names, with the user's settings on top. Throws if either has an error.
[[nodiscard]] sources::OpenedWorld openWorld(const Arguments& arguments, const core::Log& log);

}  // namespace farshore::app
