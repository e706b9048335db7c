#include <algorithm>

#include "components/core/require.hpp"
#include "components/sources/assets/dds.hpp"
#include "components/sources/assets/parts.hpp"
#include "components/sources/tes3/bsa.hpp"
#include "components/sources/tes3/loadorder.hpp"
#include "components/sources/tes3/nifparts.hpp"
#include "tests/fuzz/parsers.hpp"
#include "tests/support/dds.hpp"
#include "tests/tes3/writers.hpp"

namespace farshore::fuzz {
namespace {

using namespace sources;
using namespace sources::tes3::write;
using test::TempFolder;

/// The bytes are a plugin, loaded over a master whose references it can change.
void readContent(std::string_view bytes, const TempFolder& scratch) {
    static const std::string master = plugin({object("rock", "rock.nif"), cell(0, 0, reference(1, "rock", {}))});
    scratch.write("master.esm", master);
    scratch.write("plugin.esp", bytes);
    const tes3::Config config{.data = {{scratch.path().string()}}, .content = {{"master.esm"}, {"plugin.esp"}}};
    const tes3::Content content = tes3::loadContent(config, tes3::Vfs(config, quiet()), quiet());
    for (const auto& [cell, references] : content.references) {
        for (const tes3::Reference& one : references) {
            core::require(one.model < content.models.size(), "a reference has no model");
        }
    }
}

std::vector<std::string> contentSeeds() {
    constexpr int inMaster = 0x01000001;
    const std::string lamp = record("LIGH", text("NAME", "lamp") + field("LHDT", bytes(0, 0, 0, 99, -1, 0)));
    const std::string moved = field("MVRF", bytes(inMaster)) + field("CNDT", bytes(1, 0));
    return {plugin({landTexture("grass", 0, "gr\xe4s.tga"), land(-1, 2, tiles([](int x, int) { return x % 2; }))}),
            plugin({land(0, 0, heights([](int x, int y) { return 8 * (x + y); }))}),
            plugin({lamp, object("door", "x\\door.nif", "DOOR"),
                    cell(0, 0, reference(1, "lamp", {1, 2, 3}, {0, 0, 1}, 2) + reference(2, "door", {})),
                    cell(0, 0, moved + reference(inMaster, "rock", {9000, 0, 0})),
                    cell(1, 0, reference(inMaster, "rock", {}) + field("DELE", bytes(0)))},
                   {"master.esm"})};
}

void readNif(std::string_view bytes, const TempFolder&) {
    std::vector<world::Part> parts;
    for (const tes3::NifPart& shape : tes3::readNif(bytes, "a.nif").parts) {
        if (shape.pixels) static_cast<void>(tes3::decodeNifPixels(*shape.pixels, "a.nif"));
        parts.push_back(shape.part);
    }
    static_cast<void>(assets::tidied(std::move(parts), "a.nif"));
}

std::vector<std::string> nifSeeds() {
    const osg::Vec3f grey(0.5F, 0.5F, 0.5F);
    const std::array<std::uint16_t, 8> strips{3, 1, 5, 0, 1, 2, 3, 3};
    return {
        squareModel(1, "a.tga"),
        modelWithPixels(1, "\1\2\3\4\5\6\7\1"),
        modelWithPixels(2, "\1\1", "\1\2\3\4\5\6\7\1"),
        nif({shape(1, {}, "NiTriStrips"), string("NiTriStripsData") + corners(1) + bytes(strips)}),
        nif({shape(1, {.properties = {2, 3, 4, 5}}), square(1, true),
             property("NiMaterialProperty", 0, bytes(grey, grey, grey, grey, 0, 0.2F)),
             property("NiAlphaProperty", 0x12ec, "e"), property("NiVertexColorProperty", 0, bytes(0, 1)),
             property("NiStencilProperty", 0, std::string(25, 0) + bytes(2))}),
        nif({node({1, 2}, {.extraData = 5}, "NiLODNode") + bytes(0, grey, 2, 0.0F, 50.0F, 50.0F, 90.0F),
             node({3}, {}, "NiSwitchNode") + bytes(0), node({3}, {}, "RootCollisionNode"), shape(4), square(1),
             string("NiStringExtraData") + bytes(-1, 7) + string("MRK")}),
        nif({shape(1, {}, "NiRotatingParticles"), string("NiRotatingParticlesData") + corners(1) + bytes(0, 0, 0, 0),
             string("NiParticleSystemController") + std::string(154, 0)})};
}

void readArchive(std::string_view bytes, const TempFolder& scratch) {
    for (const tes3::ArchivedFile& file : tes3::readArchiveDirectory(scratch.write("a.bsa", bytes))) {
        core::require(file.offset + file.size <= bytes.size(), "a file lies outside its archive");
        static_cast<void>(tes3::normalName(tes3::toUtf8(file.name, tes3::Encoding::Cyrillic)));
    }
}

void readDds(std::string_view bytes, const TempFolder&) {
    if (!bytes.starts_with("DDS ")) return;
    for (const std::size_t enoughPixels : {SIZE_MAX, 16UZ}) {
        static_cast<void>(assets::decodeDds(bytes, "a.dds", enoughPixels));
    }
    if (assets::isDxt(bytes)) static_cast<void>(assets::dxtMipmaps(bytes, 8));
}

std::vector<std::string> ddsSeeds() {
    return {test::noiseDds(16, 8, "DXT1", 5), test::noiseDds(5, 3, "DXT3", 1), test::noiseDds(8, 8, "DXT5", 4),
            test::noiseDds(4, 4, "ATI2", 1), test::dds(2, 1, bytes(32, 0x41, 0, 16, 0xf00, 0xf0, 0xf, 0xf000), "abcd")};
}

}  // namespace

std::vector<Parser> binaryParsers() {
    return {{"content", readContent, contentSeeds()},
            {"nif", readNif, nifSeeds()},
            {"bsa", readArchive, {archive({{"meshes\\..\\a.nif", "one"}, {"textures\\\xe4.dds", "two"}})}},
            {"dds", readDds, ddsSeeds()}};
}

}  // namespace farshore::fuzz
