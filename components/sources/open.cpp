#include "components/sources/open.hpp"

#include "components/core/error.hpp"
#include "components/core/paths.hpp"
#include "components/sources/tes3/tes3.hpp"
#include "components/sources/worldfile/worldfile.hpp"

namespace farshore::sources {
namespace {

using core::hasExtension;

/// Says how a part of a Morrowind world gets to be shown.
void refuseGameFile(const std::filesystem::path& path) {
    const auto refuse = [&](const std::string& kind, const std::string& link) {
        throw core::InputError({path.string()}, "is " + kind + ", not a world; open an openmw.cfg " + link);
    };
    const std::string name = path.filename().string();
    if (hasExtension(path, {".esm", ".esp", ".omwaddon", ".omwgame"})) {
        refuse("a content file", "that has its folder in a data= line, and content=" + name);
    }
    if (hasExtension(path, {".bsa"})) {
        refuse("an archive", "that has its folder in a data= line, and fallback-archive=" + name);
    }
    if (hasExtension(path, {".nif"})) refuse("a model", "whose content places it");
}

worldfile::Description describe(const std::filesystem::path& path, const core::Log& log) {
    if (path == "demo") return worldfile::describeDemo(log);
    if (hasExtension(path, {".farshore"})) return worldfile::describe(settings::readIni(path), path, log);
    return worldfile::describeRaster(path, log);
}

}  // namespace

OpenedWorld openWorld(const std::filesystem::path& path, std::vector<settings::IniFile> userLayers,
                      const core::Log& log) {
    if (path.empty()) {
        throw core::InputError({"the world's path"},
                               "is empty; name a .farshore file, a raster, an openmw.cfg or demo");
    }
    if (hasExtension(path, {".cfg"})) return tes3::openConfig(path, std::move(userLayers), log);
    refuseGameFile(path);
    const worldfile::Description world = describe(path, log);
    return worldfile::open(world, worldfile::openHeights(world, log), std::move(userLayers), log);
}

}  // namespace farshore::sources
