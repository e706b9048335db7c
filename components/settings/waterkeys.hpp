#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "components/settings/schema.hpp"

// What the keys of a `Water.ini` mean.
namespace farshore::settings {

// The sections that its entries are in. The file itself is listed as a section `outsideBlocks`, with no line.
inline constexpr std::string_view outsideBlocks = "Water.ini";
inline constexpr std::string_view transparencyBlock = "WaterTransparency";
inline constexpr std::array<std::string_view, 4> waterSetBlocks{"WaterSet MORNING", "WaterSet AFTERNOON",
                                                                "WaterSet EVENING", "WaterSet NIGHT"};

[[nodiscard]] bool isFromWaterIni(const IniEntry& entry);
[[nodiscard]] bool isTransparencyKey(std::string_view key);
/// The warning for a key that does not belong where it is, or nothing.
[[nodiscard]] std::optional<std::string> strayWaterKey(const IniEntry& entry);

/// Turns keys into fields. Two keys have no field and are factors of one, so it carries them from file to file.
class WaterKeys {
public:
    /// Returns the settings that the entry has set. Throws InputError, and then changes nothing.
    std::vector<const Setting*> assign(Settings& settings, const IniEntry& entry);

private:
    double clarity_ = 1;
    double swellSpeed_ = 30;  ///< The file's units a second.
};

}  // namespace farshore::settings
