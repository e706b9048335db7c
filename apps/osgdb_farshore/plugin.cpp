#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/Registry>

#include "apps/osgdb_farshore/home.hpp"
#include "components/scene/scene.hpp"
#include "components/sources/open.hpp"

namespace farshore {
namespace {

/// Reads `x.farshore` as a Scene. Where there is no such file, `x` itself is the world: `N43E007.hgt.farshore`.
class Plugin : public osgDB::ReaderWriter {
public:
    Plugin() { supportsExtension("farshore", "Farshore world"); }

    const char* className() const override { return "Farshore world reader"; }

    ReadResult readObject(const std::string& name, const Options* options) const override {
        return readNode(name, options);
    }

    ReadResult readNode(const std::string& name, const Options* options) const override {
        if (!acceptsExtension(osgDB::getLowerCaseFileExtension(name))) return ReadResult::FILE_NOT_HANDLED;
        const std::string bare = osgDB::getNameLessExtension(name);
        std::string path = osgDB::findDataFile(name, options);
        if (path.empty()) path = bare == "demo" ? bare : osgDB::findDataFile(bare, options);
        if (path.empty()) return ReadResult::FILE_NOT_FOUND;

        const core::Log log([](const std::string& message) { OSG_WARN << "farshore: " << message << std::endl; });
        try {
            const sources::OpenedWorld world = sources::openWorld(path, settings::readUserFile(), log);
            for (const std::string& warning : world.settings.warnings) log.warn(warning);
            for (const std::string& error : world.settings.errors) log.warn(error);
            const osg::ref_ptr scene = new Scene(world.source, world.settings.settings, {log});
            scene->addEventCallback(plugin::offerHome(world.source));
            return scene.get();
        } catch (const std::exception& error) {
            return std::string(error.what());
        }
    }
};

}  // namespace
}  // namespace farshore

using FarshorePlugin = farshore::Plugin;
REGISTER_OSGPLUGIN(farshore, FarshorePlugin)
