#include "components/sources/assets/fileaccess.hpp"

#include <algorithm>
#include <filesystem>

#include <osgDB/FileNameUtils>

#include "components/core/files.hpp"
#include "components/core/paths.hpp"
#include "components/core/text.hpp"
#include "components/sources/assets/limits.hpp"

namespace farshore::sources::assets {

namespace fs = std::filesystem;

std::string FileAccess::read(const std::string& name) const {
    return core::readFile(name, maxFileBytes);
}

std::string FileAccess::resolve(const std::string& wanted, const std::string& model) const {
    const fs::path folder = fs::path(model).parent_path();
    const fs::path name = osgDB::convertFileNameToUnixStyle(wanted);
    // Exporters write paths from the project's root, or from the author's own disk.
    for (const fs::path& place : {name, ".." / name, name.filename(), "textures" / name.filename()}) {
        if (const auto found = core::findInAnyCase(folder, place)) return found->lexically_normal().string();
    }
    return (folder / name).lexically_normal().string();
}

std::string extensionOf(const std::string& name) {
    return core::lowerCase(fs::path(name).extension().string());
}

}  // namespace farshore::sources::assets
