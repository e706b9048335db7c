#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "components/core/log.hpp"
#include "components/settings/layers.hpp"
#include "components/sources/openedworld.hpp"

namespace farshore::sources {

/// Opens a `.farshore` file, an elevation raster, an `openmw.cfg` or "demo", and resolves the settings with the user's
/// layers on top. Throws InputError for a world that cannot be opened; the settings' errors are left in the result.
[[nodiscard]] OpenedWorld openWorld(const std::filesystem::path& path, std::vector<settings::IniFile> userLayers,
                                    const core::Log& log);

}  // namespace farshore::sources
