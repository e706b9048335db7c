#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "components/settings/ini.hpp"

namespace farshore::settings {

/// The water blocks of a `Water.ini` or a `map.ini`, as a layer for `resolve`, which checks their keys and values.
/// Both throw InputError for a block that has no end or no known time of day.
[[nodiscard]] IniFile parseWaterIni(std::string_view text, const std::string& fileName);
[[nodiscard]] IniFile readWaterIni(const std::filesystem::path& path);

/// Puts a `Water.ini` on top of a layer.
void addWaterIni(IniFile& layer, const std::filesystem::path& path);

}  // namespace farshore::settings
