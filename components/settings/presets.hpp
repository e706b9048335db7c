#pragma once

#include <vector>

#include "components/settings/ini.hpp"
#include "components/settings/settings.hpp"

// The layers that one key chooses.
namespace farshore::settings {

[[nodiscard]] IniFile readTier(Quality quality);
[[nodiscard]] IniFile readWaterStyle(WaterStyle style);

/// A look, after the built-in one that it starts from. Throws InputError.
[[nodiscard]] std::vector<IniFile> readLook(const LookName& look);

}  // namespace farshore::settings
