#include "components/sources/open.hpp"

#include "components/core/text.hpp"
#include "components/sources/tes3/tes3.hpp"
#include "components/sources/worldfile/worldfile.hpp"

namespace farshore::sources {
namespace {

worldfile::Description describe(const std::filesystem::path& path, const core::Log& log) {
    if (path == "demo") return worldfile::describeDemo(log);
    if (core::equalsIgnoringCase(path.extension().string(), ".farshore")) {
        return worldfile::describe(settings::readIni(path), path, log);
    }
    return worldfile::describeRaster(path, log);
}

}  // namespace

OpenedWorld openWorld(const std::filesystem::path& path, std::vector<settings::IniFile> userLayers,
                      const core::Log& log) {
    if (core::equalsIgnoringCase(path.extension().string(), ".cfg")) {
        return tes3::openConfig(path, std::move(userLayers), log);
    }
    const worldfile::Description world = describe(path, log);
    return worldfile::open(world, worldfile::openHeights(world, log), std::move(userLayers), log);
}

}  // namespace farshore::sources
