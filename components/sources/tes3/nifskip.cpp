#include <algorithm>

#include <fmt/core.h>

#include "components/sources/tes3/niffields.hpp"

namespace farshore::sources::tes3::nif {
namespace {

// Sizes are in bytes.
constexpr std::uint64_t controllerSize = 26;
constexpr std::uint64_t transformSize = 52;

/// A count of the given type, then that many items.
template <std::uint64_t itemSize, class Count = std::uint32_t>
void list(Reader& in) {
    in.skip(in.read<Count>() * itemSize);
}

/// A flag, then that many bytes if it is set.
void optional(Reader& in, std::uint64_t size) {
    if (readBool(in)) in.skip(size);
}

enum class Keys : std::uint32_t { Linear = 1, Quadratic, TensionBiasContinuity, EulerAngles, Constant };

void keys(Reader& in, std::uint64_t count, Keys kind, std::uint64_t valueSize, std::uint64_t tangentSize) {
    if (count == 0) return;
    switch (kind) {
        case Keys::Linear:
        case Keys::Constant:
            return in.skip(count * (4 + valueSize));
        case Keys::Quadratic:
            return in.skip(count * (4 + valueSize + 2 * tangentSize));
        case Keys::TensionBiasContinuity:
            return in.skip(count * (4 + valueSize + 12));
        default:
            in.fail(fmt::format("{} is not a known kind of key", static_cast<std::uint32_t>(kind)));
    }
}

template <std::uint64_t valueSize, int groups = 1>
void keyGroups(Reader& in) {
    for (int group = 0; group < groups; ++group) {
        if (const std::uint32_t count = in.u32()) keys(in, count, in.read<Keys>(), valueSize, valueSize);
    }
}

void keyframeData(Reader& in) {
    if (const std::uint32_t rotations = in.u32()) {
        if (const auto kind = in.read<Keys>(); kind == Keys::EulerAngles) {
            in.skip(4);
            keyGroups<4, 3>(in);
        } else {
            keys(in, rotations, kind, 16, 0);
        }
    }
    keyGroups<12>(in);
    keyGroups<4>(in);
}

void morphData(Reader& in) {
    const std::uint32_t morphs = in.u32();
    const std::uint64_t vertices = in.u32();
    in.skip(1);
    for (std::uint32_t morph = 0; morph < morphs; ++morph) {
        const std::uint32_t count = in.u32();
        keys(in, count, in.read<Keys>(), 4, 4);
        in.skip(vertices * 12);
    }
}

/// A list of strings, with `before` and `after` bytes round each.
template <std::uint64_t before, std::uint64_t after>
void strings(Reader& in) {
    for (std::uint32_t count = in.u32(); count > 0; --count) {
        in.skip(before);
        list<1>(in);
        in.skip(after);
    }
}

void keyframeManager(Reader& in) {
    for (std::uint32_t sequences = in.u32(); sequences > 0; --sequences) {
        list<1>(in);
        in.u8() != 0 ? list<1>(in) : in.skip(8);
        strings<0, 4>(in);
    }
}

void skinData(Reader& in) {
    in.skip(transformSize);
    const std::uint32_t bones = in.u32();
    in.skip(4);
    for (std::uint32_t bone = 0; bone < bones; ++bone) {
        in.skip(transformSize + 16);
        list<6, std::uint16_t>(in);
    }
}

void skinPartition(Reader& in) {
    for (std::uint32_t count = in.u32(); count > 0; --count) {
        const std::uint64_t vertices = in.u16();
        const std::uint64_t triangles = in.u16();
        const std::uint64_t bones = in.u16();
        const std::uint16_t strips = in.u16();
        const std::uint64_t weights = vertices * in.u16();
        in.skip(2 * bones + 2 * vertices + 4 * weights);
        for (const std::uint64_t length : in.readArray<std::uint16_t>(strips)) in.skip(2 * length);
        if (strips == 0) in.skip(6 * triangles);
        if (in.u8() != 0) in.skip(weights);
    }
}

template <bool rotating>
void particlesData(Reader& in) {
    const std::uint64_t count = readVertices(in).second;
    in.skip(8);
    optional(in, 4 * count);
    if (rotating) optional(in, 16 * count);
}

void particleSystem(Reader& in) {
    const std::uint64_t particles = in.u16();
    in.skip(2 + 40 * particles + 13);
}

void screenPolygon(Reader& in) {
    const std::uint64_t vertices = in.u16();
    in.skip(12 * vertices);
    optional(in, 8 * vertices);
    optional(in, 16 * vertices);
    list<4>(in);
}

void property(Reader& in) {
    readProperty(in);
}
void placed(Reader& in) {
    readPlaced(in);
}
void shape(Reader& in) {
    readShape(in);
}
void effect(Reader& in) {
    readPlaced(in);
    list<4>(in);
}
void linesData(Reader& in) {
    in.skip(readVertices(in).second);
}

/// A block is what `first` steps over, then `fixed` bytes, then what `last` steps over.
struct Layout {
    std::string_view kind;
    void (*first)(Reader&);
    std::uint64_t fixed = 0;
    void (*last)(Reader&) = nullptr;
};

constexpr Layout layouts[] = {
    {"NiDitherProperty", property},
    {"NiFogProperty", property, 16},
    {"NiRendererSpecificProperty", property},
    {"NiShadeProperty", property},
    {"NiSpecularProperty", property},
    {"NiWireframeProperty", property},
    {"NiZBufferProperty", property},

    {"NiAmbientLight", effect, 40},
    {"NiDirectionalLight", effect, 40},
    {"NiPointLight", effect, 52},
    {"NiSpotLight", effect, 60},
    {"NiTextureEffect", effect, 91},
    {"NiCamera", placed, 48, list<4>},

    {"NiLines", shape},
    {"NiLinesData", linesData},
    {"NiParticles", shape},
    {"NiParticlesData", particlesData<false>},
    {"NiAutoNormalParticles", shape},
    {"NiAutoNormalParticlesData", particlesData<false>},
    {"NiRotatingParticles", shape},
    {"NiRotatingParticlesData", particlesData<true>},
    {"NiGravity", nullptr, 44},
    {"NiParticleBomb", nullptr, 56},
    {"NiParticleColorModifier", nullptr, 12},
    {"NiParticleGrowFade", nullptr, 16},
    {"NiParticleRotation", nullptr, 25},
    {"NiPlanarCollider", nullptr, 72},
    {"NiSphericalCollider", nullptr, 28},

    {"NiAlphaController", nullptr, controllerSize + 4},
    {"NiBSPArrayController", nullptr, controllerSize + 111, particleSystem},
    {"NiFlipController", nullptr, controllerSize + 12, list<4>},
    {"NiGeomMorpherController", nullptr, controllerSize + 5},
    {"NiKeyframeController", nullptr, controllerSize + 4},
    {"NiKeyframeManager", nullptr, controllerSize, keyframeManager},
    {"NiLightColorController", nullptr, controllerSize + 4},
    {"NiLookAtController", nullptr, controllerSize + 4},
    {"NiMaterialColorController", nullptr, controllerSize + 4},
    {"NiParticleSystemController", nullptr, controllerSize + 111, particleSystem},
    {"NiPathController", nullptr, controllerSize + 22},
    {"NiRollController", nullptr, controllerSize + 4},
    {"NiUVController", nullptr, controllerSize + 6},
    {"NiVisController", nullptr, controllerSize + 4},

    {"NiColorData", keyGroups<16>},
    {"NiFloatData", keyGroups<4>},
    {"NiKeyframeData", keyframeData},
    {"NiMorphData", morphData},
    {"NiPosData", keyGroups<12>},
    {"NiUVData", keyGroups<4, 4>},
    {"NiVisData", list<5>},

    {"NiSkinData", skinData},
    {"NiSkinInstance", nullptr, 8, list<4>},
    {"NiSkinPartition", skinPartition},

    {"BrickNiExtraData", nullptr, 4, list<1>},
    {"NiExtraData", nullptr, 4, list<1>},
    {"NiTextKeyExtraData", nullptr, 8, strings<4, 0>},
    {"NiVertWeightsExtraData", nullptr, 8, list<4, std::uint16_t>},
    {"TES3ObjectExtraData", nullptr, 4, list<1>},

    {"NiAlphaAccumulator", nullptr},
    {"NiBltSource", nullptr, 1, list<1>},
    {"NiClusterAccumulator", nullptr},
    {"NiDX8Renderer", nullptr},
    {"NiScreenPolygon", screenPolygon},
    {"NiSequenceStreamHelper", skipNamed},
};

}  // namespace

bool skipBlock(std::string_view kind, Reader& in) {
    const Layout* layout = std::ranges::find(layouts, kind, &Layout::kind);
    if (layout == std::end(layouts)) return false;
    if (layout->first) layout->first(in);
    in.skip(layout->fixed);
    if (layout->last) layout->last(in);
    return true;
}

}  // namespace farshore::sources::tes3::nif
