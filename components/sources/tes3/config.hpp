#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "components/core/error.hpp"
#include "components/sources/tes3/encoding.hpp"

namespace farshore::sources::tes3 {

/// A file or folder, and the line that named it.
struct Named {
    std::string name;
    core::Place place;
};

/// What an `openmw.cfg` and those that it chains to say about the world. In every list, later wins.
struct Config {
    std::vector<std::filesystem::path> folders;  ///< Of the configuration files; each may hold a settings.cfg.
    std::vector<Named> data;                     ///< Folders, with `data-local` last if it exists.
    std::vector<Named> archives;
    std::vector<Named> content;
    std::vector<Named> groundcover;
    Encoding encoding = Encoding::Western;
};

/// Throws InputError.
[[nodiscard]] Config readConfig(const std::filesystem::path& path);

}  // namespace farshore::sources::tes3
