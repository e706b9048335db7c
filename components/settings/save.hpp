#pragma once

#include <filesystem>
#include <span>

#include "components/settings/changes.hpp"

namespace farshore::settings {

/// Makes the changes to the file as it is now, or makes the file and its folders. A reader sees all the old bytes or
/// all the new. Links to the file and its permissions are kept, and a file that would not differ is not touched.
///
/// Throws InputError, and then changes nothing. It refuses a file that is read-only, and the settings.cfg beside an
/// openmw.cfg, which is the game's.
void saveChanges(const std::filesystem::path& path, std::span<const Change> changes);

}  // namespace farshore::settings
