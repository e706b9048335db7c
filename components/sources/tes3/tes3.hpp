#pragma once

#include <filesystem>
#include <vector>

#include "components/core/log.hpp"
#include "components/sources/openedworld.hpp"

namespace farshore::sources::tes3 {

/// Opens the outdoors of the Morrowind or OpenMW game that an `openmw.cfg` describes. Throws InputError.
[[nodiscard]] OpenedWorld openConfig(const std::filesystem::path& path, std::vector<settings::IniFile> userLayers,
                                     const core::Log& log);

}  // namespace farshore::sources::tes3
