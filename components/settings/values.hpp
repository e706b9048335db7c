#pragma once

#include <string_view>
#include <vector>

#include "components/settings/ini.hpp"

namespace farshore::settings {

// An entry's value as a type, the same in every locale. Each throws InputError with the place, the key and the cause.

/// true, yes, on or 1, and their opposites, in any letter case.
[[nodiscard]] bool toBool(const IniEntry& entry);
/// Always finite. A decimal comma is read where it cannot be taken for a thousands separator.
[[nodiscard]] double toNumber(const IniEntry& entry);
/// One past the type's range becomes the nearest that fits.
[[nodiscard]] long long toInteger(const IniEntry& entry);
/// Separated by blanks, with or without a comma or semicolon before them; or by commas alone, as in "1,2,3",
/// where that cannot be one number.
[[nodiscard]] std::vector<double> toNumbers(const IniEntry& entry);

/// "file:12: [Terrain] lod factor must be " + `wanted` + ", got -1".
[[nodiscard]] core::InputError badValue(const IniEntry& entry, std::string_view wanted);

}  // namespace farshore::settings
