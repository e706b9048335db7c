#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "components/core/error.hpp"

namespace farshore::settings {

struct IniEntry {
    std::string section;  ///< As written, with runs of blanks made one space.
    std::string key;      ///< Lower case, with runs of blanks made one space.
    std::string value;    ///< Without its comment or the blanks round it.
    core::Place place;
};

struct IniSection {
    std::string name;
    core::Place place;
};

/// A file in the syntax of settings.cfg, in the order written and with any repeats.
struct IniFile {
    std::vector<IniSection> sections;
    std::vector<IniEntry> entries;
};

/// Both throw InputError for a line that is no section, entry or comment.
[[nodiscard]] IniFile parseIni(std::string_view text, const std::string& fileName);
[[nodiscard]] IniFile readIni(const std::filesystem::path& path);

/// One "key = value", or nothing if the line has no = before its comment.
[[nodiscard]] std::optional<IniEntry> parseEntry(std::string_view section, std::string_view line,
                                                 const core::Place& place);

}  // namespace farshore::settings
