#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace farshore::core {

/// A whole file. Throws InputError if it is not a readable, regular file of at most `maxBytes`.
[[nodiscard]] std::string readFile(const std::filesystem::path& path, std::size_t maxBytes);

/// A file of the project's `files/` folder, which is compiled in: "shaders/sky.glsl".
[[nodiscard]] std::optional<std::string_view> embeddedFile(std::string_view name);

}  // namespace farshore::core
