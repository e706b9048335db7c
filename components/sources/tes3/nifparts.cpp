#include "components/sources/tes3/nifparts.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "components/core/text.hpp"
#include "components/sources/assets/parts.hpp"
#include "components/sources/tes3/nif.hpp"

namespace farshore::sources::tes3 {
namespace {

constexpr std::size_t maxNameLength = 1024;
/// Up to here, a blended shape's alpha test only trims what can hardly be seen. Above it, the test gives the outline.
constexpr int faintAlpha = 64;

/// What a node hands down to its children.
struct Inherited {
    osg::Matrixf transform;
    nif::Range range{0, std::numeric_limits<float>::infinity()};
    bool hasMarkers = false;  ///< Shapes named as editor markers are for the editor alone.
    bool collision = false;   ///< Below a collision node, where hidden shapes count too.
    int depth = 0;
    std::tuple<nif::MaterialProperty, nif::TexturingProperty, nif::AlphaProperty, nif::StencilProperty,
               nif::VertexColorProperty>
        properties;

    template <class Property>
    [[nodiscard]] const Property& get() const {
        return std::get<Property>(properties);
    }
};

core::Rgba toColor(const osg::Vec4f& color) {
    using assets::unitByte;
    return {unitByte(color.r()), unitByte(color.g()), unitByte(color.b()), unitByte(color.a())};
}

bool usesVertexColors(const Inherited& state, const nif::Geometry& geometry) {
    using Use = nif::VertexColorProperty::Use;
    const auto& colors = state.get<nif::VertexColorProperty>();
    return !geometry.colors.empty() && colors.use == (colors.lit ? Use::Diffuse : Use::Emissive);
}

/// The colour in full light of a surface that reflects `base`: what it emits comes on top.
core::Rgba brightest(const osg::Vec4f& base, const Inherited& state) {
    const osg::Vec3f& emitted = state.get<nif::MaterialProperty>().emissive;
    return toColor(base + osg::Vec4f(emitted, 0));
}

world::Material materialOf(const Inherited& state, bool vertexColors) {
    const auto& surface = state.get<nif::MaterialProperty>();
    const auto& alpha = state.get<nif::AlphaProperty>();
    const bool lit = state.get<nif::VertexColorProperty>().lit;
    // Vertex colours take the place of the material's.
    const osg::Vec3f reflected = vertexColors ? osg::Vec3f(1, 1, 1) : surface.diffuse;
    world::Material material;
    // We have no emission, so a surface that emits as much as it reflects is always at its brightest.
    material.unlit = !lit || (surface.emissive.length2() > 0 && surface.emissive.length2() >= reflected.length2());
    if (!vertexColors) material.color = brightest({lit ? reflected : osg::Vec3f(), surface.alpha}, state);
    material.twoSided = state.get<nif::StencilProperty>().faces == nif::StencilProperty::Faces::Both;
    if (alpha.additive) {
        material.alpha = world::Alpha::Add;
    } else if (alpha.leastKept > (alpha.blend ? faintAlpha : 0)) {
        material.alpha = world::Alpha::CutOut;
        material.cutoff = static_cast<float>(alpha.leastKept) / 255;
    } else if (alpha.blend) {
        material.alpha = world::Alpha::Blend;
    }
    return material;
}

world::Part partOf(const nif::Geometry& geometry, const Inherited& state, bool vertexColors) {
    world::Part part{.vertices = std::vector<world::Vertex>(geometry.positions.size()),
                     .indices = {geometry.indices.begin(), geometry.indices.end()},
                     .nearest = state.range.nearest,
                     .furthest = state.range.furthest};
    const std::uint32_t uvSet = state.get<nif::TexturingProperty>().uvSet;
    const bool lit = state.get<nif::VertexColorProperty>().lit;
    for (std::size_t at = 0; world::Vertex& vertex : part.vertices) {
        vertex.position = geometry.positions[at];
        if (!geometry.normals.empty()) vertex.normal = geometry.normals[at];
        if (vertexColors) vertex.color = lit ? brightest(geometry.colors[at], state) : toColor(geometry.colors[at]);
        if (!geometry.uvSets.empty()) {
            const osg::Vec2f uv = geometry.uvSets[uvSet < geometry.uvSets.size() ? uvSet : 0][at];
            if (std::isfinite(uv.length2())) vertex.uv = {uv.x(), 1 - uv.y()};
        }
        ++at;
    }
    if (state.get<nif::StencilProperty>().faces == nif::StencilProperty::Faces::Clockwise) {
        std::ranges::reverse(part.indices);
    }
    assets::transform(part, state.transform);
    return part;
}

class Flattener {
public:
    Flattener(const nif::File& file, const std::string& fileName) : file_(file), tally_(fileName) {}

    void visit(nif::Link link, const Inherited& parent);

    [[nodiscard]] NifModel finish() &&;

private:
    /// Every link that is followed counts, since shared nodes let a small file unfold without end.
    template <class Kind>
    [[nodiscard]] const Kind* follow(nif::Link link, const Inherited& state) {
        tally_.addNode(state.depth);
        return file_.get<Kind>(link);
    }

    [[nodiscard]] std::optional<Inherited> enter(const nif::Placed& placed, bool placedByWorld, Inherited state);
    void add(const nif::Geometry& geometry, const Inherited& state);

    const nif::File& file_;
    assets::Tally tally_;
    NifModel model_;
    bool intangible_ = false;
};

/// Nothing if it is neither drawn nor solid.
std::optional<Inherited> Flattener::enter(const nif::Placed& placed, bool placedByWorld, Inherited state) {
    ++state.depth;
    for (nif::Link link = placed.extraData; link >= 0;) {
        const auto* extra = follow<nif::StringExtraData>(link, state);
        if (!extra) break;
        state.hasMarkers |= extra->text == "MRK";
        intangible_ |= state.depth == 1 && core::equalsIgnoringCase(extra->text.substr(0, 2), "NC");
        link = extra->next;
    }
    const std::string name = core::lowerCase(placed.name.substr(0, 32));
    // A reference's placement takes the place of the root's own, except in a skeleton.
    if (!placedByWorld || name == "bip01") state.transform.preMult(placed.transform);
    if (const osg::Vec3f here = state.transform.getTrans(); name == "attachlight" && assets::isInRange(here)) {
        model_.lightPosition = here;
    }
    const bool marker = name == "bounding box" || (state.hasMarkers && name.starts_with("tri editormarker"));
    if (marker || (placed.hidden && !state.collision)) return std::nullopt;
    for (const nif::Link link : placed.properties) {
        tally_.addNode(state.depth);
        const auto inherit = [&]<class Property>(Property& property) {
            if (const auto* own = file_.get<Property>(link)) property = *own;
        };
        std::apply([&](auto&... properties) { (inherit(properties), ...); }, state.properties);
    }
    return state;
}

void Flattener::visit(nif::Link link, const Inherited& parent) {
    if (const auto* shape = follow<nif::Shape>(link, parent)) {
        const auto state = enter(*shape, false, parent);
        const auto* geometry = file_.get<nif::Geometry>(shape->geometry);
        if (state && geometry && !geometry->indices.empty()) add(*geometry, *state);
    }
    const auto* node = file_.get<nif::Node>(link);
    if (!node) return;
    Inherited above = parent;
    above.collision |= node->collision;
    if (node->collision && !model_.collision) model_.collision.emplace();
    auto state = enter(*node, link == 0 && parent.depth == 0, above);
    if (!state) return;

    for (std::size_t child = 0; child < node->children.size(); ++child) {
        if (!node->levels.empty()) {
            const auto scale = static_cast<float>(state->transform.getScale().x());
            state->range = {std::max(parent.range.nearest, node->levels[child].nearest * scale),
                            std::min(parent.range.furthest, node->levels[child].furthest * scale)};
        }
        visit(state->range.nearest < state->range.furthest ? node->children[child] : -1, *state);
    }
}

void Flattener::add(const nif::Geometry& geometry, const Inherited& state) {
    tally_.addMesh(geometry.positions.size(), geometry.indices.size() / 3);
    if (state.collision) return assets::addSolid(*model_.collision, partOf(geometry, state, false));
    const bool vertexColors = usesVertexColors(state, geometry);
    const auto* texture = file_.get<nif::SourceTexture>(state.get<nif::TexturingProperty>().base);
    NifPart& shape =
        model_.parts.emplace_back(NifPart{partOf(geometry, state, vertexColors), materialOf(state, vertexColors),
                                          std::string(texture ? texture->file.substr(0, maxNameLength) : "")});
    if (const auto* pixels = texture ? file_.get<nif::PixelData>(texture->pixels) : nullptr) {
        const auto* palette = file_.get<nif::Palette>(pixels->palette);
        shape.pixels = {*pixels, palette ? *palette : nif::Palette()};
    }
}

NifModel Flattener::finish() && {
    if (intangible_) model_.collision.emplace();
    return std::move(model_);
}

}  // namespace

NifModel readNif(std::string_view bytes, const std::string& fileName) {
    const nif::File file = nif::parse(bytes, fileName);
    Flattener flattener(file, fileName);
    for (const nif::Link root : file.roots) flattener.visit(root, {});
    return std::move(flattener).finish();
}

}  // namespace farshore::sources::tes3
