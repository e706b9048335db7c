#include "components/sources/tes3/nif.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "components/core/text.hpp"
#include "components/sources/tes3/niffields.hpp"

namespace farshore::sources::tes3::nif {
namespace {

constexpr std::uint32_t morrowindVersion = 0x04000002;
constexpr std::uint32_t maxBlocks = 1 << 18;

Node readNode(Reader& in) {
    Node node{readPlaced(in), readLinks(in)};
    in.skip(std::uint64_t{in.u32()} * sizeof(Link));  // Effects.
    return node;
}

Node readSwitch(Reader& in) {
    Node node = readNode(in);
    const std::uint32_t on = in.u32();
    node.children.assign(1, on < node.children.size() ? Link{node.children[on]} : -1);
    return node;
}

Block readLevels(Reader& in) {
    Node node = readNode(in);
    in.skip(4 + sizeof(osg::Vec3f));  // The level that was on, and the centre.
    node.levels = in.readArray<Range>(in.u32());
    node.children.resize(std::min(node.children.size(), node.levels.size()));
    return node;
}

Block readCollisionNode(Reader& in) {
    Node node = readNode(in);
    node.collision = true;
    return node;
}

Block readUndrawnNode(Reader& in) {
    readNode(in);
    return {};
}

Geometry checked(Geometry geometry, const Reader& in) {
    if (geometry.positions.empty()) return {};
    if (std::ranges::any_of(geometry.indices, [&](std::size_t index) { return index >= geometry.positions.size(); })) {
        in.fail("a triangle uses a vertex that does not exist");
    }
    geometry.indices.resize(geometry.indices.size() / 3 * 3);
    return geometry;
}

Geometry readTriangles(Reader& in) {
    Geometry geometry = readVertices(in).first;
    in.skip(2);  // How many triangles.
    geometry.indices = in.readArray<std::uint16_t>(in.u32());
    for (int matchGroups = in.u16(); matchGroups > 0; --matchGroups) in.skip(std::uint64_t{2} * in.u16());
    return checked(std::move(geometry), in);
}

Block readStrips(Reader& in) {
    Geometry geometry = readVertices(in).first;
    in.skip(2);  // How many triangles.
    for (const std::uint16_t length : in.readArray<std::uint16_t>(in.u16())) {
        const auto strip = in.readArray<std::uint16_t>(length);
        for (std::size_t at = 0; at + 2 < strip.size(); ++at) {
            const std::uint16_t a = strip[at];
            const std::uint16_t b = strip[at + 1 + at % 2];
            const std::uint16_t c = strip[at + 2 - at % 2];
            if (a != b && b != c && c != a) geometry.indices.insert(geometry.indices.end(), {a, b, c});
        }
    }
    return checked(std::move(geometry), in);
}

Block readMaterial(Reader& in) {
    readProperty(in);
    const auto [ambient, diffuse, specular, emissive] = in.read<std::array<osg::Vec3f, 4>>();
    in.skip(4);  // Glossiness.
    return MaterialProperty{diffuse, emissive, in.read<float>()};
}

Block readTexturing(Reader& in) {
    constexpr std::uint32_t baseSlot = 0;
    constexpr std::uint32_t bumpSlot = 5;
    readProperty(in);
    in.skip(4);  // How it is applied.
    TexturingProperty texturing;
    for (std::uint32_t slot = 0, slots = in.u32(); slot < slots; ++slot) {
        if (!readBool(in)) continue;
        const auto source = in.read<Link>();
        in.skip(8);  // Clamping and filtering.
        const std::uint32_t uvSet = in.u32();
        in.skip(slot == bumpSlot ? 30 : 6);
        if (slot == baseSlot) texturing = {source, uvSet};
    }
    return texturing;
}

Block readAlpha(Reader& in) {
    constexpr int factorOfOne = 0;
    constexpr int greater = 4;
    constexpr int greaterOrEqual = 6;
    const std::uint16_t flags = readProperty(in);
    const int threshold = in.u8();
    const bool blend = (flags & 1) != 0;
    AlphaProperty alpha{.blend = blend, .additive = blend && (flags >> 5 & 15) == factorOfOne};
    if (const int test = flags >> 10 & 7; (flags & 1 << 9) != 0) {
        if (test == greater) alpha.leastKept = threshold + 1;
        if (test == greaterOrEqual) alpha.leastKept = threshold;
    }
    return alpha;
}

Block readStencil(Reader& in) {
    readProperty(in);
    in.skip(25);  // The test and its actions.
    return StencilProperty{in.read<StencilProperty::Faces>()};
}

Block readVertexColor(Reader& in) {
    readProperty(in);
    return VertexColorProperty{in.read<VertexColorProperty::Use>(), readBool(in)};
}

Block readSourceTexture(Reader& in) {
    skipNamed(in);
    SourceTexture texture;
    if (const bool external = in.u8() != 0; external) {
        texture.file = readString(in);
    } else if (const bool hasPixels = in.u8() != 0; hasPixels) {
        texture.pixels = in.read<Link>();
    }
    in.skip(13);  // The format that it would like.
    return texture;
}

Block readPixelData(Reader& in) {
    PixelData pixels{in.read<PixelData::Format>()};
    in.skip(28);  // The channels' masks, the bits in a pixel and a checksum: they follow from the format.
    pixels.palette = in.read<Link>();
    const std::uint32_t levels = in.u32();
    in.skip(4);  // The bytes in a pixel.
    const auto mipmaps = in.readArray<std::array<std::uint32_t, 3>>(levels);
    const std::string_view bytes = in.take(in.u32());
    if (mipmaps.empty()) return pixels;
    const auto [width, height, offset] = mipmaps.front();
    return PixelData{pixels.format, pixels.palette, width, height,
                     bytes.substr(std::min<std::size_t>(offset, bytes.size()))};
}

Block readPalette(Reader& in) {
    return Palette{in.u8() != 0, in.take(std::uint64_t{4} * in.u32())};
}

Block readStringExtraData(Reader& in) {
    const auto next = in.read<Link>();
    in.skip(4);
    return StringExtraData{next, readString(in)};
}

/// A block that starts as `read` has it, and has `more` bytes that we do not need.
template <auto read, std::uint64_t more = 0>
Block like(Reader& in) {
    Block block = read(in);
    in.skip(more);
    return block;
}

struct Kind {
    std::string_view name;
    Block (*read)(Reader&);
};

constexpr Kind kinds[] = {
    {"NiNode", like<readNode>},
    {"NiBillboardNode", like<readNode>},
    {"NiBSAnimationNode", like<readNode>},
    {"NiBSParticleNode", like<readNode>},
    {"NiBSPNode", like<readNode, 16>},
    {"NiCollisionSwitch", like<readNode>},
    {"NiSortAdjustNode", like<readNode, 8>},
    {"NiSwitchNode", like<readSwitch>},
    {"NiFltAnimationNode", like<readSwitch, 4>},
    {"NiLODNode", readLevels},
    {"RootCollisionNode", readCollisionNode},
    {"AvoidNode", readUndrawnNode},
    {"NiTriShape", like<readShape>},
    {"NiTriStrips", like<readShape>},
    {"NiTriShapeData", like<readTriangles>},
    {"NiTriShapeDynamicData", like<readTriangles, 4>},
    {"NiTriStripsData", readStrips},
    {"NiMaterialProperty", readMaterial},
    {"NiTexturingProperty", readTexturing},
    {"NiAlphaProperty", readAlpha},
    {"NiStencilProperty", readStencil},
    {"NiVertexColorProperty", readVertexColor},
    {"NiSourceTexture", readSourceTexture},
    {"NiPixelData", readPixelData},
    {"NiPalette", readPalette},
    {"NiStringExtraData", readStringExtraData},
};

Block readBlock(Reader& in) {
    in.enter("a block's name");
    const std::string_view name = readString(in);
    in.enter(name);
    if (const Kind* kind = std::ranges::find(kinds, name, &Kind::name); kind != std::end(kinds)) return kind->read(in);
    if (!skipBlock(name, in)) in.fail("this is not a kind of block that Morrowind models have");
    return {};
}

}  // namespace

File parse(std::string_view bytes, const std::string& fileName) {
    Reader in(bytes, {fileName, 0, "the header"});
    if (!bytes.starts_with("NetImmerse File Format") && !bytes.starts_with("Gamebryo File Format")) {
        in.fail("this is not a NIF model");
    }
    const std::string_view title = in.take(std::min(bytes.find('\n'), bytes.size()) + 1);
    if (in.u32() != morrowindVersion) {
        in.fail("only Morrowind's version 4.0.0.2 is read, and this is " + core::inQuotes(core::trim(title)));
    }
    const std::uint32_t count = in.u32();
    if (count > maxBlocks) in.fail(fmt::format("it claims {} blocks; the limit is {}", count, maxBlocks));

    File file;
    for (std::uint32_t index = 0; index < count; ++index) file.blocks.push_back(readBlock(in));
    in.enter("the list of roots");
    file.roots = readLinks(in);
    return file;
}

}  // namespace farshore::sources::tes3::nif
