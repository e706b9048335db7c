#pragma once

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace farshore::core {

/// `name` under `folder`, in whichever letter case it has there.
[[nodiscard]] std::optional<std::filesystem::path> findInAnyCase(std::filesystem::path folder,
                                                                 const std::filesystem::path& name);

/// The file that a name in a user's file stands for: from `folder`, with slashes either way, and in any letter case.
/// It need not exist.
[[nodiscard]] std::filesystem::path namedFile(const std::filesystem::path& folder, std::string_view name);

/// In any letter case. Give them in lower case, with their dots.
[[nodiscard]] bool hasExtension(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions);

/// `$XDG_CONFIG_HOME`, or else `~/.config`.
[[nodiscard]] std::filesystem::path configHome();
/// `$XDG_DATA_HOME`, or else `~/.local/share`.
[[nodiscard]] std::filesystem::path dataHome();

}  // namespace farshore::core
