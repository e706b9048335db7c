#include "components/sources/assets/fileaccess.hpp"

#include <algorithm>
#include <filesystem>
#include <optional>

#include <osgDB/FileNameUtils>

#include "components/core/files.hpp"
#include "components/core/text.hpp"
#include "components/sources/assets/limits.hpp"

namespace farshore::sources::assets {
namespace {

namespace fs = std::filesystem;

/// `name` under `folder`, in whichever letter case it has there.
std::optional<fs::path> findInAnyCase(fs::path folder, const fs::path& name) {
    std::error_code error;
    for (const fs::path& step : name) {
        fs::path found = folder / step;
        if (!fs::exists(found, error)) {
            found.clear();
            for (const fs::path& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
                if (!core::equalsIgnoringCase(entry.filename().string(), step.string())) continue;
                const fs::path match = folder / entry.filename();
                if (found.empty() || match < found) found = match;
            }
        }
        if (found.empty()) return std::nullopt;
        folder = found;
    }
    return folder;
}

}  // namespace

std::string FileAccess::read(const std::string& name) const {
    return core::readFile(name, maxFileBytes);
}

std::string FileAccess::resolve(const std::string& wanted, const std::string& model) const {
    const fs::path folder = fs::path(model).parent_path();
    const fs::path name = osgDB::convertFileNameToUnixStyle(wanted);
    // Exporters write paths from the project's root, or from the author's own disk.
    for (const fs::path& place : {name, ".." / name, name.filename(), "textures" / name.filename()}) {
        if (const auto found = findInAnyCase(folder, place)) return found->lexically_normal().string();
    }
    return (folder / name).lexically_normal().string();
}

std::string extensionOf(const std::string& name) {
    return core::lowerCase(fs::path(name).extension().string());
}

}  // namespace farshore::sources::assets
