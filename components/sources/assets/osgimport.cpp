#include "components/sources/assets/osgimport.hpp"

#include <sstream>

#include <osg/Group>
#include <osgDB/Input>
#include <osgDB/Registry>

#include "components/core/error.hpp"
#include "components/core/text.hpp"
#include "components/sources/assets/osgbinary.hpp"
#include "components/sources/assets/screening.hpp"

namespace farshore::sources::assets {
namespace {

using osgDB::Options;
using Result = osgDB::ReaderWriter::ReadResult;

/// Takes the place of OSG's registry, which would hand any name to any plugin.
class NoOtherFiles : public osgDB::ReadFileCallback, public osgDB::FindFileCallback {
public:
    Result readImage(const std::string& name, const Options*) override {
        auto* image = new osg::Image;
        image->setFileName(name);
        return image;
    }
    Result readNode(const std::string&, const Options*) override { return new osg::Group; }
    Result readObject(const std::string&, const Options*) override { return {}; }
    Result readHeightField(const std::string&, const Options*) override { return {}; }
    Result readShader(const std::string&, const Options*) override { return {}; }
    Result readScript(const std::string&, const Options*) override { return {}; }
    Result openArchive(const std::string&, osgDB::ReaderWriter::ArchiveStatus, unsigned, const Options*) override {
        return {};
    }
    std::string findDataFile(const std::string&, const Options*, osgDB::CaseSensitivity) override { return {}; }
};

/// Reads the old text format, and passes over every class that a static model does not need.
class StaticInput : public osgDB::Input {
public:
    explicit StaticInput(std::size_t bytes) : patience_(100 * bytes) {}

    /// OSG asks this in every loop, and some loops never get past a word where a number should be.
    bool eof() const override {
        if (patience_-- == 0) throw std::runtime_error("a list holds something that does not belong in it");
        return Input::eof();
    }

    using Input::readImage;
    using Input::readNode;
    using Input::readObject;

    osg::Object* readObjectOfType(const osg::Object& type) override {
        return wanted() ? Input::readObjectOfType(type) : nullptr;
    }
    osg::Object* readObjectOfType(const osgDB::basic_type_wrapper& type) override {
        return wanted() ? Input::readObjectOfType(type) : nullptr;
    }
    osg::Object* readObject() override { return wanted() ? Input::readObject() : nullptr; }
    osg::Image* readImage() override { return wanted() ? Input::readImage() : nullptr; }
    osg::Drawable* readDrawable() override { return wanted() ? Input::readDrawable() : nullptr; }
    osg::StateAttribute* readStateAttribute() override { return wanted() ? Input::readStateAttribute() : nullptr; }
    osg::Node* readNode() override { return wanted() ? Input::readNode() : nullptr; }

private:
    bool wanted() {
        static constexpr std::string_view classes[] = {"AlphaFunc",
                                                       "Billboard",
                                                       "BlendFunc",
                                                       "Box",
                                                       "Capsule",
                                                       "Cone",
                                                       "Cylinder",
                                                       "Geode",
                                                       "Geometry",
                                                       "Group",
                                                       "LOD",
                                                       "Material",
                                                       "MatrixTransform",
                                                       "PagedLOD",
                                                       "PositionAttitudeTransform",
                                                       "ProxyNode",
                                                       "Sequence",
                                                       "ShapeDrawable",
                                                       "Sphere",
                                                       "StateSet",
                                                       "Switch",
                                                       "Texture2D",
                                                       "Use"};
        const char* field = (*this)[0].getStr();
        std::string_view word = field ? field : "";
        if (word.starts_with("osg::")) word.remove_prefix(5);
        return std::ranges::contains(classes, word);
    }

    mutable std::size_t patience_;
};

osg::ref_ptr<osg::Node> readOldText(std::string_view text, const Options& options) {
    osgDB::Registry& registry = *osgDB::Registry::instance();
    registry.loadLibrary(registry.createLibraryNameForExtension("deprecated_osg"));
    std::istringstream stream{std::string(text)};
    StaticInput input(text.size());
    input.attach(&stream);
    input.setOptions(&options);
    const osg::ref_ptr<osg::Group> scene = new osg::Group;
    while (!input.eof()) {
        if (const osg::ref_ptr<osg::Node> node = input.readNode()) {
            scene->addChild(node);
        } else {
            input.advanceOverCurrentFieldOrBlock();
        }
    }
    return scene->getNumChildren() > 0 ? scene : nullptr;
}

osg::ref_ptr<osg::Node> readNewText(std::string_view text, const Options& options, const std::string& name) {
    const osgDB::ReaderWriter* plugin = osgDB::Registry::instance()->getReaderWriterForExtension("osgt");
    if (!plugin) throw core::InputError({name}, "cannot be read without OpenSceneGraph's plugin osgdb_osg");
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    stream.exceptions(std::ios::failbit);  // Or OSG prints a complaint and reads on.
    try {
        Result result = plugin->readNode(stream, &options);
        return result.getNode();
    } catch (const std::ios::failure&) {
        throw core::InputError({name}, "is cut short or damaged");
    }
}

}  // namespace

osg::ref_ptr<osg::Node> importOsg(const ModelFile& file) {
    const osg::ref_ptr<NoOtherFiles> guard = new NoOtherFiles;
    const osg::ref_ptr<Options> options = new Options;
    options->setReadFileCallback(guard);
    options->setFindFileCallback(guard);
    options->setBuildKdTreesHint(Options::DO_NOT_BUILD_KDTREES);

    osg::ref_ptr<osg::Node> scene;
    if (extensionOf(file.name) == ".osgb") {
        screenOsgBinary(file.bytes, file.name);
        scene = readOsgBinary(file.bytes, *options, file.name);
    } else {
        const std::string_view text = core::trim(core::plainText(file.bytes, file.name));
        screenBraces(text, file.name);
        if (text.starts_with("#Ascii")) {
            options->setPluginStringData("fileType", "Ascii");
            screenOsgClasses(text, file.name);
            scene = readNewText(text, *options, file.name);
        } else {
            scene = readOldText(text, *options);
        }
    }
    if (!scene) throw core::InputError({file.name}, "holds no OpenSceneGraph scene");
    return scene;
}

}  // namespace farshore::sources::assets
