#include "components/settings/save.hpp"

#include <random>

#include <fmt/core.h>

#include "components/core/files.hpp"
#include "components/core/text.hpp"
#include "components/core/writing.hpp"
#include "components/settings/limits.hpp"

namespace farshore::settings {
namespace {

namespace fs = std::filesystem;

/// The file at the end of any links, which need not exist.
fs::path behindLinks(fs::path path) {
    constexpr int mostLinks = 40;
    for (int links = 0; links < mostLinks && fs::is_symlink(path); ++links) {
        path = path.parent_path() / fs::read_symlink(path);
    }
    return fs::weakly_canonical(fs::absolute(path));
}

bool isTheGames(const fs::path& path) {
    return core::equalsIgnoringCase(path.filename().string(), "settings.cfg") &&
           fs::exists(path.parent_path() / "openmw.cfg");
}

void replace(const fs::path& path, std::string_view bytes) {
    const fs::file_status old = fs::status(path);
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
        throw std::system_error(std::make_error_code(std::errc::permission_denied));
    }
    fs::create_directories(path.parent_path());
    const fs::path draft = fmt::format("{}.{:08x}.tmp", path.string(), std::random_device()());
    const auto permissions = fs::exists(old) ? std::optional(old.permissions()) : std::nullopt;
    core::replaceFile(path, draft, bytes, {.permissions = permissions, .waitsForDisk = true});
}

}  // namespace

void saveChanges(const fs::path& path, std::span<const Change> changes) {
    const core::Place place{path.string()};
    try {
        const fs::path file = behindLinks(path);
        if (isTheGames(path) || isTheGames(file)) {
            throw core::InputError(place, "is the game's own, and is never written; name another with --settings");
        }
        const std::string before = fs::exists(file) ? core::readFile(file, maxFileBytes) : "";
        const std::string after = withChanges(before, changes, place.file);
        if (after != before) replace(file, after);
    } catch (const std::system_error& error) {
        throw core::InputError(place, "cannot be written: " + error.code().message());
    }
}

}  // namespace farshore::settings
