#include <osg/BlendFunc>
#include <osg/Geode>
#include <osg/Geometry>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osg/Switch>
#include <osg/Texture2D>
#include <osgDB/WriteFile>
#include <osgText/Text>

#include "components/core/files.hpp"
#include "components/sources/assets/osgreader.hpp"
#include "tests/assets/fixtures.hpp"
#include "tests/support/memorycap.hpp"

namespace farshore::sources::assets {
namespace {

osg::ref_ptr<osg::Geode> square(const osg::Vec4f& color = {1, 1, 1, 1}, osg::Image* image = nullptr) {
    const osg::ref_ptr<osg::Geometry> geometry = osg::createTexturedQuadGeometry({}, osg::X_AXIS, osg::Z_AXIS);
    geometry->setColorArray(new osg::Vec4Array(1, &color), osg::Array::BIND_OVERALL);
    if (image) geometry->getOrCreateStateSet()->setTextureAttributeAndModes(0, new osg::Texture2D(image));
    osg::ref_ptr<osg::Geode> geode = new osg::Geode;
    geode->addDrawable(geometry);
    return geode;
}

osg::ref_ptr<osg::Image> imageNamed(const std::string& name) {
    osg::ref_ptr<osg::Image> image = halves(red, blue);
    image->setFileName(name);
    image->setWriteHint(osg::Image::EXTERNAL_FILE);
    return image;
}

/// Stands in for the registry's reading, and notes the names that get that far.
struct Spy : osgDB::ReadFileCallback {
    using Result = osgDB::ReaderWriter::ReadResult;
    Result readNode(const std::string& name, const osgDB::Options* options) override {
        return readObject(name, options);
    }
    Result readImage(const std::string& name, const osgDB::Options* options) override {
        return readObject(name, options);
    }
    Result readObject(const std::string& name, const osgDB::Options*) override {
        names.push_back(name);
        return {};
    }
    std::vector<std::string> names;
};

class OsgFiles : public Models {
protected:
    void SetUp() override { osgDB::Registry::instance()->setReadFileCallback(spy); }
    void TearDown() override {
        osgDB::Registry::instance()->setReadFileCallback(nullptr);
        EXPECT_THAT(spy->names, IsEmpty());
    }

    std::string saved(const osg::Node& scene, const std::string& name, const std::string& options = "") {
        const auto path = folder.path() / name;
        const osg::ref_ptr<osgDB::Options> held = new osgDB::Options(options);
        EXPECT_TRUE(osgDB::writeNodeFile(scene, path.string(), held));
        return core::readFile(path, 1 << 20);
    }

    osg::ref_ptr<Spy> spy = new Spy;
};

class OsgFormats : public OsgFiles, public testing::WithParamInterface<std::string> {
protected:
    const world::Model& reloaded(const osg::Node& scene) { return load(name, saved(scene, name)); }

    std::string name = "a." + GetParam();
};

INSTANTIATE_TEST_SUITE_P(Each, OsgFormats, testing::Values("osg", "osgt", "osgb"),
                         [](const auto& row) { return row.param; });

TEST_P(OsgFormats, LevelsKeepTheirRangesInTheModelsUnits) {
    const osg::ref_ptr<osg::LOD> levels = new osg::LOD;
    levels->addChild(square({1, 0, 0, 1}), 0, 10);
    levels->addChild(square({0, 0, 1, 1}), 10, FLT_MAX);
    const osg::ref_ptr<osg::Group> scene =
        new osg::MatrixTransform(osg::Matrix::scale(2, 2, 2) * osg::Matrix::translate(0, 5, 0));
    scene->addChild(levels);
    const world::Model& model = reloaded(*scene);
    ASSERT_EQ(model.parts.size(), 2);
    EXPECT_THAT(model.bound.center(), IsAt(1, 5, 1));
    EXPECT_EQ(model.parts[0].vertices.size(), 4);
    EXPECT_EQ(model.parts[0].vertices[0].color, red);
    EXPECT_EQ(model.parts[0].furthest, 20);
    EXPECT_EQ(model.parts[1].nearest, 20);
    EXPECT_EQ(model.parts[1].furthest, INFINITY);
}

TEST_P(OsgFormats, SwitchesHideAndStateIsInherited) {
    folder.write("leaf.png", png(red, clear));
    const osg::ref_ptr<osg::Switch> scene = new osg::Switch;
    scene->addChild(square(), false);
    scene->addChild(square({0, 1, 0, 1}, imageNamed("leaf.png")), true);
    auto* paint = new osg::Material;
    paint->setDiffuse(osg::Material::FRONT_AND_BACK, {0, 0, 1, 1});
    paint->setName("team");
    scene->getOrCreateStateSet()->setAttribute(paint);
    scene->getOrCreateStateSet()->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
    const world::Model& model = reloaded(*scene);
    EXPECT_THAT(warnings.lines, IsEmpty());
    ASSERT_EQ(model.parts.size(), 1);
    const world::Material& material = *model.parts[0].material;
    EXPECT_EQ(material.color, blue);
    EXPECT_EQ(model.parts[0].vertices[0].color, Rgba());
    EXPECT_TRUE(material.alpha == Alpha::CutOut && material.team && !material.twoSided && !material.unlit);
}

TEST_P(OsgFormats, BlendingThatKeepsAllOfWhatIsBehindIsAdditive) {
    const auto alphaOf = [&](GLenum destination, osg::StateAttribute::GLModeValue mode) {
        const osg::ref_ptr<osg::Geode> scene = square({1, 1, 1, 0.5F});
        scene->getOrCreateStateSet()->setAttributeAndModes(new osg::BlendFunc(GL_SRC_ALPHA, destination), mode);
        name.insert(0, "a");
        return reloaded(*scene).parts.at(0).material->alpha;
    };
    EXPECT_EQ(alphaOf(GL_ONE, osg::StateAttribute::ON), Alpha::Add);
    EXPECT_EQ(alphaOf(GL_ONE, osg::StateAttribute::OFF), Alpha::Opaque);
    EXPECT_EQ(alphaOf(GL_ONE_MINUS_SRC_ALPHA, osg::StateAttribute::ON), Alpha::Blend);
}

TEST_P(OsgFormats, NoNameInAFileReachesAPlugin) {
    const osg::ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
    proxy->setFileName(0, "other.osg.2.scale");
    const osg::ref_ptr<osg::PagedLOD> paged = new osg::PagedLOD;
    paged->addChild(square({1, 1, 1, 1}, imageNamed("picture.lua")), 0, 10);
    paged->setFileName(1, "pack.tgz");
    paged->setRange(1, 10, 20);
    const osg::ref_ptr<osg::Group> scene = new osg::Group;
    scene->addChild(proxy);
    scene->addChild(paged);
    EXPECT_EQ(reloaded(*scene).parts.size(), 1);
    EXPECT_THAT(warnings.lines, ElementsAre(HasSubstr("other.osg"), HasSubstr("pack.tgz"), HasSubstr("picture.lua")));
}

TEST_P(OsgFormats, DamagedFilesAreRefused) {
    const osg::ref_ptr<osg::Geode> scene = square();
    const std::string whole = saved(*scene, name);
    EXPECT_THAT(refusal("short" + name, whole.substr(0, whole.size() / 2)), HasSubstr("cut short"));
    EXPECT_THAT(refusal("prose" + name, "Nothing to see"), HasSubstr("no"));
    scene->getDrawable(0)->asGeometry()->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 3, 3));
    EXPECT_THAT(refusal(name, saved(*scene, name)), HasSubstr("vertex 4 of 4"));
}

TEST_F(OsgFiles, PixelsInsideABinaryFileAreRead) {
    const world::Model& model =
        load("a.osgb", saved(*square({1, 1, 1, 1}, halves(red, blue)), "a.osgb", "WriteImageHint=IncludeData"));
    EXPECT_EQ(model.parts.at(0).material->texture->at(0, 15), blue);
}

TEST_F(OsgFiles, OnlyImageFilesMayBeInsideABinaryFile) {
    const auto picture = folder.write("picture.png", png(red, blue));
    const std::string bytes =
        saved(*square({1, 1, 1, 1}, imageNamed(picture.string())), "a.osgb", "WriteImageHint=IncludeFile");
    std::filesystem::remove(picture);
    EXPECT_EQ(load("a.osgb", bytes).parts.at(0).material->texture->at(0, 0), red);
    EXPECT_THAT(refusal("b.osgb", replaced(bytes, ".png", ".lua")), HasSubstr(".lua"));
    EXPECT_THAT(refusal("c.osgb", saved(*square(), "c.osgb", "Compressor=zlib")), HasSubstr("compressed"));
}

TEST_F(OsgFiles, NoNumberInABinaryFileCanClaimMoreThanItHolds) {
    const osg::ref_ptr<osg::Geode> scene = square({1, 1, 1, 1}, halves(red, blue));
    const std::string whole = saved(*scene, "a.osgb", "WriteImageHint=IncludeData");
    const test::MemoryCap cap;
    const osg::NotifySeverity level = osg::getNotifyLevel();
    osg::setNotifyLevel(osg::FATAL);  // OSG remarks on the modes and formats that come of it.
    int refusals = 0;
    for (std::size_t at = 0; at + 4 <= whole.size(); ++at) {
        for (const std::uint32_t claim : {0x2000U, 0x7fffffffU, 0x80000000U}) {
            const std::string bytes = std::string(whole).replace(at, 4, reinterpret_cast<const char*>(&claim), 4);
            const std::string error = test::errorOf([&] { return readOsg({"a.osgb", bytes, library}); });
            refusals += error.contains("claims more than it holds");
        }
    }
    osg::setNotifyLevel(level);
    EXPECT_GT(refusals, 0);
}

TEST_F(OsgFiles, NodesTooDeepForTheStackAreRefusedAsTheyAreRead) {
    osg::ref_ptr<osg::Group> scene = square();
    for (int depth = 0; depth < 300; ++depth) {
        const osg::ref_ptr<osg::Group> inner = std::exchange(scene, new osg::Group);
        scene->addChild(inner);
    }
    EXPECT_THAT(refusal("a.osgb", saved(*scene, "a.osgb")), HasSubstr("nested more than 512 deep"));
}

TEST_F(OsgFiles, ClassesThatOpenFilesAreNotRead) {
    const osg::ref_ptr<osg::Geode> scene = square();
    scene->addDrawable(new osgText::Text);
    for (const char* name : {"a.osgt", "a.osgb"})
        EXPECT_THAT(refusal(name, saved(*scene, name)), HasSubstr("osgText::Text"));
    const std::string old =
        replaced(saved(*square(), "a.osg"), "Geometry {", "osgText::Text { font a.ttf }\nGeometry {");
    EXPECT_EQ(load("a.osg", old).parts.at(0).indices.size(), 6);
}

TEST_F(OsgFiles, AParticleNodeIsSkippedAndTheRestDraws) {
    const std::string particles = "osgParticle::ModularEmitter { }\nGeode { osgParticle::ParticleSystem { } }\n";
    const std::string scene = "Group {\n" + particles + saved(*square(), "a.osg") + "}\n";
    const world::Model& model = load("a.osg", scene);
    ASSERT_EQ(model.parts.size(), 1);
    EXPECT_EQ(model.parts[0].indices.size(), 6);
}

TEST_F(OsgFiles, SlipsInTextAreRefused) {
    EXPECT_THAT(refusal("a.osgt", replaced(saved(*square(), "a.osgt"), "osg::Draw", "osg::Drew")), HasSubstr("Drew"));
    EXPECT_THAT(refusal("a.osg", "Geode { Geometry { PrimitiveSets 1 { DrawElementsUByte TRIANGLES 3 { 0 x 2 } } } }"),
                HasSubstr("a list"));
}

TEST_F(OsgFiles, AGroupThatHoldsItselfIsRefused) {
    EXPECT_THAT(refusal("a.osg", "Group {\n UniqueID a\n num_children 1\n Use a\n}\n"), HasSubstr("limit"));
}

}  // namespace
}  // namespace farshore::sources::assets
