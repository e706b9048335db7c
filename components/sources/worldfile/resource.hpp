#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "components/core/error.hpp"
#include "components/core/image.hpp"
#include "components/core/log.hpp"

namespace farshore::sources::worldfile {

/// Something that a world names: a file, or `builtin:NAME`.
struct Resource {
    std::filesystem::path path;
    std::string builtin;  ///< Empty for a file.
    core::Place place;    ///< Where it is named.
};

/// Without the blanks and the quotes round it.
[[nodiscard]] std::string_view unquoted(std::string_view text);

/// Takes quotes and backslashes. Throws InputError for a built-in name that is not among `builtins`.
[[nodiscard]] Resource toResource(std::string_view text, const std::filesystem::path& folder,
                                  std::span<const std::string_view> builtins, const core::Place& place);

/// One warning and nothing, if the file cannot be read.
[[nodiscard]] std::optional<core::Image> tryReadImage(const Resource& file, const core::Log& log);

/// A file of the project's `files/worlds` folder.
[[nodiscard]] std::string_view builtinFile(std::string_view name);

}  // namespace farshore::sources::worldfile
