#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include "components/core/files.hpp"
#include "components/sources/tes3/bsa.hpp"
#include "components/sources/tes3/nifparts.hpp"
#include "components/sources/tes3/vfs.hpp"
#include "tests/tes3/writers.hpp"

namespace farshore::sources::tes3 {
namespace {

using namespace write;
using test::errorOf;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using write::nif;  // Not the namespace of that name.

std::vector<std::string> namesOf(const std::vector<Named>& list) {
    std::vector<std::string> names;
    for (const Named& entry : list) names.push_back(entry.name);
    return names;
}

struct Configuration : testing::Test {
    test::TempFolder folder;
    test::Warnings warnings;

    [[nodiscard]] Config read(std::string_view text) const { return readConfig(folder.write("openmw.cfg", text)); }
    [[nodiscard]] std::string in(const char* name) const { return (folder.path() / name).string(); }
    [[nodiscard]] Vfs mount(const std::string& text) const { return {read(text + "\ncontent=a.esm"), warnings.log}; }
};

TEST_F(Configuration, FoldersMayBeQuotedRelativeOrAbsoluteAndTheLocalOneComesLast) {
    folder.write("mine/file", "");
    const Config config = read(
        "\xEF\xBB\xBF# Mods\r\ndata-local=mine\r\n Data = Data Files \r\n\r\ndata=\"a &\"b&\" && c\" note\r\n"
        "data=/mods\\x\r\ndata=?local?/y\r\nfallback=a,b\r\ncontent=a.esm\r\ncontent=b.omwscripts\r\n"
        "groundcover=g.esp\r\nencoding=win1251");
    EXPECT_THAT(namesOf(config.data), ElementsAre(in("Data Files"), in("a \"b\" & c"), "/mods/x", in("y"), in("mine")));
    EXPECT_THAT(namesOf(config.content), ElementsAre("a.esm"));
    EXPECT_THAT(namesOf(config.groundcover), ElementsAre("g.esp"));
    EXPECT_EQ(config.encoding, Encoding::Cyrillic);
}

TEST_F(Configuration, TheLocalFolderOfAFileInTheWorkingFolderIsThatFolder) {
    folder.write("openmw.cfg", "data=?local?\ncontent=a.esm");
    folder.write("a.esm", "");
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    const Vfs vfs(readConfig("openmw.cfg"), warnings.log);
    std::filesystem::current_path(before);
    EXPECT_TRUE(vfs.contains("a.esm"));
}

TEST_F(Configuration, ThePlayersOwnFileGetsTheFolderThatOpenMwsEditorSavesIn) {
    setenv("XDG_CONFIG_HOME", in("config").c_str(), 1);
    setenv("XDG_DATA_HOME", in("share").c_str(), 1);
    folder.write("share/openmw/data/mine.omwaddon", "");
    const auto players = folder.write("config/openmw/openmw.cfg", "content=mine.omwaddon");
    EXPECT_THAT(namesOf(readConfig(players).data), ElementsAre(in("share/openmw/data")));
    EXPECT_THAT(read("content=mine.omwaddon").data, IsEmpty());
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_DATA_HOME");
}

TEST_F(Configuration, ChainedFilesComeBreadthFirstAndOnceEach) {
    folder.write("2/openmw.cfg", "config=../4\ncontent=2");
    folder.write("3/openmw.cfg", "config=..\ncontent=3");
    folder.write("4/openmw.cfg", "config=../2\ncontent=4");
    EXPECT_THAT(namesOf(read("config=2\nconfig=3\nconfig=absent\ncontent=1").content), ElementsAre("1", "2", "3", "4"));
}

TEST_F(Configuration, ReplaceDropsWhatEarlierFilesSaid) {
    folder.write("2/openmw.cfg", "content=2\nreplace=content\ndata=d");
    const Config config = read("content=1\nconfig=2\ndata=d");
    EXPECT_THAT(namesOf(config.content), ElementsAre("2"));
    EXPECT_THAT(namesOf(config.data), ElementsAre(in("d"), in("2/d")));

    folder.write("3/openmw.cfg", "replace=config\ncontent=3");
    EXPECT_THAT(namesOf(read("content=1\nconfig=2\nconfig=3").content), ElementsAre("1", "3"));
}

TEST_F(Configuration, MistakesNameTheirLine) {
    EXPECT_THAT(errorOf([&] { return read("\ndata=\"open"); }), HasSubstr("openmw.cfg:2: the closing quote"));
    EXPECT_THAT(errorOf([&] { return read("a.esm"); }), HasSubstr("openmw.cfg:1: expected a line such as"));
    EXPECT_THAT(errorOf([&] { return read("encoding=utf8"); }), HasSubstr("openmw.cfg:1: encoding must be"));
    EXPECT_THAT(errorOf([&] { return read("data=."); }), HasSubstr("names no content file"));
    EXPECT_THAT(errorOf([&] { return mount("data=gone\nfallback-archive=a.bsa"); }),
                HasSubstr("cfg:2: \"a.bsa\" is in"));
    EXPECT_THAT(warnings.lines, ElementsAre(AllOf(HasSubstr("openmw.cfg:1:"), HasSubstr("gone"))));
}

TEST_F(Configuration, LooseFilesHideArchivedOnesAndLaterHideEarlierInAnySpelling) {
    folder.write("1/A.bsa", archive({{"meshes\\a", "A"}, {"meshes\\b", "A"}, {"meshes\\c", "A"}}));
    folder.write("1/B.bsa", archive({{"Meshes\\B", "B"}, {"meshes\\c", "B"}}));
    folder.write("1/Meshes/C", "1");
    folder.write("1/Meshes/x/d", "1");
    folder.write("2/meshes/X/D", "2");
    const Vfs vfs = mount("data=1\ndata=2\nfallback-archive=a.bsa\nfallback-archive=b.bsa");
    EXPECT_EQ(vfs.read("MESHES/a") + vfs.read("meshes/b") + vfs.read("meshes\\c") + vfs.read("\\meshes\\\\x/d"),
              "AB12");
}

TEST_F(Configuration, NoNameLeadsOutOfTheDataFoldersAndLinksMayLoop) {
    folder.write("secret", "");
    folder.write("1/meshes/a", "");
    std::filesystem::create_directory_symlink(".", in("1/meshes/loop"));
    const Vfs vfs = mount("data=1");
    EXPECT_TRUE(vfs.contains("meshes/x/../a"));
    EXPECT_FALSE(vfs.contains("meshes/../../secret"));
    EXPECT_FALSE(vfs.contains(in("secret")));
}

TEST_F(Configuration, ATexturesNameFindsItsDdsFirst) {
    for (const char* name : {"a.dds", "a.tga", "b.tga", "x/c.dds"}) folder.write(std::string("textures/") + name, "");
    const Vfs vfs = mount("data=.");
    EXPECT_EQ(vfs.textureFile("A.TGA"), "textures/a.dds");
    EXPECT_EQ(vfs.textureFile("old\\b.tga"), "textures/b.tga");
    EXPECT_EQ(vfs.textureFile("C:\\Data Files\\Textures\\x\\c.bmp"), "textures/x/c.dds");
    EXPECT_EQ(vfs.textureFile("none.tga"), "textures/none.tga");
}

TEST(Archive, EveryTruncationIsAnError) {
    const test::TempFolder folder;
    const std::string whole = archive({{"a", "one"}, {"b", "two"}});
    for (std::size_t size = 0; size < whole.size(); ++size) {
        const auto path = folder.write("a.bsa", whole.substr(0, size));
        EXPECT_THAT(errorOf([&] { return readArchiveDirectory(path); }), HasSubstr("a.bsa: at byte")) << size;
    }
}

TEST_F(Configuration, ARealArchiveOpens) {
    SKIP_WITHOUT_REAL_DATA();
    const Vfs vfs = mount("data=" + test::realData("tes3").string() + "\nfallback-archive=bsa-rs_test.bsa");
    EXPECT_THAT(vfs.read("Characters/character_0000.png"), testing::StartsWith("\x89PNG"));
    EXPECT_EQ(vfs.read("share/license.txt").size(), 574U);
}

std::vector<NifPart> readNifParts(std::string_view file, const std::string& name) {
    return readNif(file, name).parts;
}

std::vector<NifPart> partsOf(const std::vector<std::string>& blocks) {
    return readNifParts(nif(blocks), "a.nif");
}

/// Twice the area of a part's triangles, as seen from above: negative from behind.
float upwardArea(const world::Part& part) {
    float area = 0;
    for (std::size_t at = 0; at < part.indices.size(); at += 3) {
        const auto corner = [&](int which) { return part.vertices[part.indices[at + which]].position; };
        area += ((corner(1) - corner(0)) ^ (corner(2) - corner(0))).z();
    }
    return area;
}

TEST(Nif, TransformsBelowTheRootApplyFromTheInsideOut) {
    const Placed quarterTurnLeft{.translation = {0, 0, 5}, .rotation = {0, -1, 0, 1, 0, 0, 0, 0, 1}, .scale = 2};
    const auto parts = partsOf({node({1}, {.translation = {99, 0, 0}}), node({2}, quarterTurnLeft),
                                shape(3, {.translation = {10, 0, 0}}), square(1)});
    ASSERT_EQ(parts.size(), 1U);
    EXPECT_EQ(parts[0].part.vertices[1].position, osg::Vec3f(0, 22, 5));
    EXPECT_EQ(parts[0].part.vertices[1].normal, osg::Vec3f(0, 0, 1));
    EXPECT_EQ(parts[0].part.vertices[1].uv, osg::Vec2f(1, 1)) << "the top right";
}

TEST(Nif, AStripsTrianglesAllFaceOneWay) {
    const std::array<std::uint16_t, 8> strips{3, 1, 5, 0, 1, 2, 3, 3};
    const auto parts = partsOf({shape(1, {}, "NiTriStrips"), string("NiTriStripsData") + corners(1) + bytes(strips)});
    EXPECT_EQ(parts.at(0).part.indices.size(), 6U);
    EXPECT_EQ(upwardArea(parts[0].part), 2);
}

TEST(Nif, PropertiesAreInheritedUntilReplaced) {
    const osg::Vec3f green(0, 1, 0);
    const osg::Vec3f black;
    const auto stencil = [](int faces) { return property("NiStencilProperty", 0, std::string(25, 0) + bytes(faces)); };
    const auto parts =
        partsOf({node({1, 2}, {.properties = {4, 5, 6, 8}}), shape(3), shape(3, {.properties = {9, 10}}), square(1),
                 property("NiMaterialProperty", 0, bytes(black, green, black, black, 0, 0.2F)),
                 property("NiAlphaProperty", 0x12ec, bytes('\x65')), texturing(7), sourceTexture("Leaf.tga"),
                 stencil(3), property("NiAlphaProperty", 0xed, bytes('\0')), stencil(2)});
    ASSERT_EQ(parts.size(), 2U);
    EXPECT_EQ(parts[0].texture, "Leaf.tga");
    EXPECT_EQ(parts[0].material.color, (core::Rgba{0, 255, 0, 51}));
    EXPECT_EQ(parts[0].material.alpha, world::Alpha::CutOut);
    EXPECT_FLOAT_EQ(parts[0].material.cutoff, 0.4F);
    EXPECT_TRUE(parts[0].material.twoSided);
    EXPECT_EQ(parts[1].texture, "Leaf.tga");
    EXPECT_EQ(parts[1].material.alpha, world::Alpha::Blend);
    EXPECT_FALSE(parts[1].material.twoSided);
    EXPECT_EQ(upwardArea(parts[1].part), -2);
}

TEST(Nif, VertexColoursShowUnlessTurnedOff) {
    const auto parts = partsOf({node({1, 2}), shape(3), shape(3, {.properties = {4}}), square(1, true),
                                property("NiVertexColorProperty", 0, bytes(0, 1))});
    EXPECT_EQ(parts.at(0).part.vertices[0].color, (core::Rgba{255, 0, 0}));
    EXPECT_EQ(parts.at(1).part.vertices[0].color, core::Rgba());
}

TEST(Nif, WhatASurfaceEmitsAddsToItsColour) {
    const auto partOf = [](osg::Vec3f diffuse, osg::Vec3f emissive, bool redCorners = false) {
        return partsOf({shape(1, {.properties = {2}}), square(1, redCorners),
                        property("NiMaterialProperty", 0, bytes(diffuse, diffuse, osg::Vec3f(), emissive, 0, 1.0F))})
            .at(0);
    };
    const world::Material window = partOf({}, {0.8F, 0.6F, 0}).material;
    EXPECT_EQ(window.color, (core::Rgba{204, 153, 0}));
    EXPECT_TRUE(window.unlit);
    const world::Material warm = partOf({0.6F, 0.6F, 0.6F}, {0.2F, 0, 0}).material;
    EXPECT_EQ(warm.color, (core::Rgba{204, 153, 153}));
    EXPECT_FALSE(warm.unlit);
    EXPECT_FALSE(partOf({}, {}).material.unlit);
    EXPECT_EQ(partOf({}, {0, 0.2F, 0}, true).part.vertices[0].color, (core::Rgba{255, 51, 0}));
}

TEST(Nif, ALowAlphaTestLeavesABlendedShapeSoft) {
    const auto alphaOf = [](std::uint16_t flags, char threshold) {
        const std::string alpha = property("NiAlphaProperty", flags, bytes(threshold));
        return partsOf({shape(1, {.properties = {2}}), square(1), alpha}).at(0).material.alpha;
    };
    EXPECT_EQ(alphaOf(0x12ed, 20), world::Alpha::Blend);
    EXPECT_EQ(alphaOf(0x12ed, 100), world::Alpha::CutOut);
    EXPECT_EQ(alphaOf(0x12ec, 20), world::Alpha::CutOut);
    EXPECT_EQ(alphaOf(0x120d, 100), world::Alpha::Add);
    EXPECT_EQ(alphaOf(0x000c, 0), world::Alpha::Opaque);  // It would add, but does not blend.
}

TEST(Nif, LodNodesGiveRangesAndSwitchesOneChild) {
    const auto levels = partsOf({node({1, 2}, {}, "NiLODNode") + bytes(0, osg::Vec3f(), 2, 0.0F, 50.0F, 50.0F, 90.0F),
                                 shape(3), shape(3), square(1)});
    ASSERT_EQ(levels.size(), 2U);
    EXPECT_EQ(levels[0].part.furthest, 50);
    EXPECT_EQ(levels[1].part.nearest, 50);
    EXPECT_EQ(levels[1].part.furthest, 90);

    const auto chosen =
        partsOf({node({1, 2}, {}, "NiSwitchNode") + bytes(1), shape(3), shape(4), square(1), square(3)});
    ASSERT_EQ(chosen.size(), 1U);
    EXPECT_EQ(upwardArea(chosen[0].part), 18);
}

TEST(Nif, CollisionHiddenShapesAndMarkersAreNotDrawn) {
    EXPECT_THAT(partsOf({node({1, 3, 4}, {.extraData = 6}), node({2}, {}, "RootCollisionNode"), shape(5),
                         shape(5, {.hidden = true}), shape(5, {.name = "Tri EditorMarker 0"}), square(1),
                         string("NiStringExtraData") + bytes(-1, 7) + string("MRK")}),
                IsEmpty());
}

TEST(Nif, ACollisionNodeHoldsWhatIsSolid) {
    const auto solidOf = [](const std::vector<int>& solids, const std::string& note) {
        return readNif(nif({node({1, 2}, {.extraData = 6}), shape(5),
                            node(solids, {.translation = {0, 0, 7}, .hidden = true},
                                 solids.size() > 1 ? "NiNode" : "RootCollisionNode"),
                            shape(4, {.hidden = true}), square(3), square(1),
                            string("NiStringExtraData") + bytes(-1, 7) + string(note)}),
                       "a.nif")
            .collision;
    };
    using Corner = osg::Vec3f;
    EXPECT_THAT(solidOf({3}, "").value(), ElementsAre(Corner(0, 0, 7), Corner(3, 0, 7), Corner(0, 3, 7),
                                                      Corner(3, 0, 7), Corner(3, 3, 7), Corner(0, 3, 7)));
    EXPECT_THAT(solidOf({}, "").value(), IsEmpty());
    EXPECT_THAT(solidOf({3}, "NCO").value(), IsEmpty());
    EXPECT_THAT(solidOf({3, 3}, "NC").value(), IsEmpty());
    EXPECT_FALSE(solidOf({3, 3}, "")) << "it has no collision node";
}

TEST(Nif, ItsOwnTexturesAreReadFromTheTopLeft) {
    const auto decode = [](const std::string& file) {
        return decodeNifPixels(readNifParts(file, "a.nif").at(0).pixels.value(), "a.nif").pixels;
    };
    using core::Rgba;
    EXPECT_THAT(decode(modelWithPixels(0, "\1\2\3\4\5\6")), ElementsAre(Rgba{4, 5, 6}, Rgba{1, 2, 3}));
    EXPECT_THAT(decode(modelWithPixels(1, "\1\2\3\4\5\6\7\1")), ElementsAre(Rgba{5, 6, 7, 1}, Rgba{1, 2, 3, 4}));
    const std::string palette = bytes(Rgba{1, 1, 1, 1}, Rgba{2, 2, 2, 2}, Rgba{3, 3, 3, 3});
    EXPECT_THAT(decode(modelWithPixels(2, "\1\2", palette)), ElementsAre(Rgba{3, 3, 3}, Rgba{2, 2, 2}));
    EXPECT_THAT(decode(modelWithPixels(3, "\1\2", palette)), ElementsAre(Rgba{3, 3, 3, 3}, Rgba{2, 2, 2, 2}));
    EXPECT_THAT(errorOf([&] { return decode(modelWithPixels(2, "\1\3", palette)); }), HasSubstr("not in its palette"));
    EXPECT_THAT(errorOf([&] { return decode(modelWithPixels(0, "\1\2")); }), HasSubstr("1 x 2 pixels in 2 bytes"));
    EXPECT_THAT(errorOf([&] { return decode(modelWithPixels(4, "")); }),
                HasSubstr("a.nif: its own texture has format 4"));
}

std::string modelWithParticles() {
    return nif({node({1, 4}), shape(2, {}, "NiRotatingParticles"),
                string("NiRotatingParticlesData") + corners(1) + bytes(0, 0, 0, 0),
                string("NiParticleSystemController") + std::string(154, 0), shape(5, {.properties = {6}}), square(2),
                texturing(7), sourceTexture("a.tga")});
}

TEST(Nif, ParticlesAreSkippedAndTheRestDraws) {
    const auto parts = readNifParts(modelWithParticles(), "a.nif");
    ASSERT_EQ(parts.size(), 1U);
    EXPECT_EQ(upwardArea(parts[0].part), 8);
}

TEST(Nif, EveryTruncationIsAnErrorAndNoChangedByteIsWorse) {
    const std::string whole = modelWithParticles();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        const std::string cut = whole.substr(0, at);
        EXPECT_THAT(errorOf([&] { return readNifParts(cut, "a.nif"); }), HasSubstr("a.nif: at byte")) << at;
        for (const char byte : {'\0', '\1', '\x7f', '\xff'}) {
            const std::string changed = cut + byte + whole.substr(at + 1);
            EXPECT_NO_THROW(static_cast<void>(errorOf([&] { return readNifParts(changed, "a.nif"); }))) << at;
        }
    }
}

TEST(Nif, ModelsWithoutEndAreRefused) {
    EXPECT_THAT(errorOf([] { return partsOf({node({0})}); }), HasSubstr("inside one another"));
    std::vector<std::string> doubling;
    for (int next = 1; next < 60; ++next) doubling.push_back(node({next, next}));
    EXPECT_THAT(errorOf([&] { return partsOf(doubling); }), HasSubstr("the limit"));
}

TEST(Nif, OtherVersionsAndBlocksAreNamed) {
    EXPECT_THAT(errorOf([] { return partsOf({string("NiNovelty")}); }), HasSubstr("in NiNovelty"));
    const std::string later = "Gamebryo File Format, Version 20.0.0.5\n" + bytes(0x14000005);
    EXPECT_THAT(errorOf([&] { return readNifParts(later, "a.nif"); }), HasSubstr("20.0.0.5"));
}

TEST(Nif, RealModelsOpen) {
    SKIP_WITHOUT_REAL_DATA();
    const auto read = [](const char* name) {
        return readNifParts(core::readFile(test::realData(name), 1 << 20), name);
    };
    EXPECT_EQ(read("nif/all_types.nif").size(), 2U) << "its strips have no area";
    EXPECT_EQ(read("nif/random_objects.nif").size(), 8U);
}

}  // namespace
}  // namespace farshore::sources::tes3
