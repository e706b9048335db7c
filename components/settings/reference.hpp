#pragma once

#include <string>

namespace farshore::settings {

/// The text of settings-default.cfg: every setting with its help and its default.
[[nodiscard]] std::string defaultsFile();
/// The text of docs/settings.md.
[[nodiscard]] std::string referencePage();

}  // namespace farshore::settings
