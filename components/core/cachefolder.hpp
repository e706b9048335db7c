#pragma once

#include <filesystem>
#include <optional>

namespace farshore::core {

/// `$XDG_CACHE_HOME/farshore`, or else `$HOME/.cache/farshore`. A variable that is not an absolute path is ignored.
[[nodiscard]] std::optional<std::filesystem::path> defaultCacheFolder();

}  // namespace farshore::core
