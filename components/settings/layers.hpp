#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "components/settings/ini.hpp"
#include "components/settings/settings.hpp"

namespace farshore::settings {

/// What lies over the defaults, the quality tier and the look. Later wins, and `user` wins over `world`.
struct Layers {
    std::vector<IniFile> world;
    std::vector<IniFile> user;
};

struct Origin {
    std::string name;    ///< "Terrain/lod factor".
    std::string origin;  ///< "default", or the place that set it.
};

struct Resolved {
    Settings settings;
    std::vector<Origin> origins;  ///< One for each setting, in the schema's order.
    std::vector<std::string> warnings;
    std::vector<std::string> errors;   ///< A refused value leaves the last good one in place.
    std::vector<IniFile> worldLayers;  ///< To resolve again, under other layers of the user's.
};

[[nodiscard]] Resolved resolve(const Layers& layers);

/// Whether a section holds settings of ours, in any letter case.
[[nodiscard]] bool isSettingsSection(std::string_view name);

/// Says that an entry is none of our settings, and which it may have been meant for.
[[nodiscard]] std::string notASetting(const IniEntry& entry);

/// "Terrain/lod factor=2" as a layer, or nothing if the text has another form. Throws InputError for an unknown key.
[[nodiscard]] std::optional<IniFile> parseAssignment(std::string_view text, const core::Place& place);

/// The player's own file, `$XDG_CONFIG_HOME/farshore/settings.cfg`.
[[nodiscard]] std::filesystem::path userFilePath();
/// Nothing where there is none.
[[nodiscard]] std::vector<IniFile> readUserFile();

}  // namespace farshore::settings
