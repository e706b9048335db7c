#include "components/sources/assets/osgreader.hpp"

#include <span>

#include <fmt/core.h>
#include <osg/AlphaFunc>
#include <osg/Billboard>
#include <osg/BlendFunc>
#include <osg/Camera>
#include <osg/Geometry>
#include <osg/Material>
#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osg/Sequence>
#include <osg/Switch>
#include <osg/Texture2D>
#include <osg/TriangleIndexFunctor>

#include "components/core/error.hpp"
#include "components/sources/assets/limits.hpp"
#include "components/sources/assets/osgimport.hpp"
#include "components/sources/assets/parts.hpp"

namespace farshore::sources::assets {
namespace {

using osg::StateAttribute;
using world::Part;

core::Rgba toRgba(const osg::Vec4f& color) {
    return {unitByte(color.r()), unitByte(color.g()), unitByte(color.b()), unitByte(color.a())};
}

bool isOn(const osg::StateSet& state, GLenum mode) {
    return state.getMode(mode) & StateAttribute::ON;
}

/// Any kind of array's element as four floats.
struct Element : osg::ConstValueVisitor {
    using ConstValueVisitor::apply;
    void apply(const osg::Vec2f& v) override { value = {v.x(), v.y(), 0, 1}; }
    void apply(const osg::Vec3f& v) override { value = {v, 1}; }
    void apply(const osg::Vec4f& v) override { value = v; }
    void apply(const osg::Vec2d& v) override { value = osg::Vec4d(v.x(), v.y(), 0, 1); }
    void apply(const osg::Vec3d& v) override { value = {v, 1}; }
    void apply(const osg::Vec4d& v) override { value = v; }
    void apply(const osg::Vec4ub& v) override { value = osg::Vec4f(v.r(), v.g(), v.b(), v.a()) / 255; }

    osg::Vec4f value;
};

struct Corners {
    void operator()(unsigned a, unsigned b, unsigned c) {
        tally->addMesh(3, 1);
        indices.insert(indices.end(), {a, b, c});
    }

    Tally* tally = nullptr;
    std::vector<unsigned> indices;
};

/// Walks the graph itself, since a visitor would run the callbacks that a file can hold.
class GraphReader {
public:
    explicit GraphReader(const ModelFile& file) : file_(file), tally_(file.name) {}

    std::vector<Part> read(osg::Node& root) && {
        addNode(root, {.state = new osg::StateSet});
        return std::move(parts_);
    }

private:
    /// What a node has from those above it.
    struct Context {
        osg::Matrixd matrix;
        osg::ref_ptr<const osg::StateSet> state;
        bool team = false;
        int depth = 0;
    };

    void addNode(osg::Node& node, Context context) {
        tally_.addNode(context.depth++);
        if (node.getNodeMask() == 0 || node.asCamera()) return;
        if (const osg::StateSet* own = node.getStateSet()) {
            const osg::ref_ptr<osg::StateSet> merged = new osg::StateSet(*context.state);
            merged->merge(*own);
            context.state = merged;
            context.team |= isTeamMaterial(own->getName());
        }
        if (const osg::Transform* moved = node.asTransform()) moved->computeLocalToWorldMatrix(context.matrix, nullptr);
        if (auto* proxy = dynamic_cast<osg::ProxyNode*>(&node)) warnOfOtherFiles(*proxy);
        if (auto* paged = dynamic_cast<osg::PagedLOD*>(&node)) warnOfOtherFiles(*paged);

        if (osg::Geometry* geometry = node.asGeometry()) {
            addGeometry(*geometry, context);
        } else if (auto* levels = dynamic_cast<osg::LOD*>(&node)) {
            addLevels(*levels, context);
        } else if (osg::Group* group = node.asGroup()) {
            addChildren(*group, context);
        }
    }

    template <class Node>
    void warnOfOtherFiles(const Node& node) const {
        for (unsigned i = 0; i < node.getNumFileNames(); ++i) {
            if (node.getFileName(i).empty()) continue;
            file_.library.warn(node.getFileName(i) + ": is left out, as one model cannot load another", file_.name);
            return;
        }
    }

    void addChildren(osg::Group& group, const Context& context) {
        const osg::Switch* choice = group.asSwitch();
        const auto* billboard = dynamic_cast<const osg::Billboard*>(&group);
        const bool onlyFirst = dynamic_cast<const osg::Sequence*>(&group) != nullptr;
        for (unsigned i = 0; i < group.getNumChildren() && !(onlyFirst && i > 0); ++i) {
            if (choice && !choice->getValue(i)) continue;
            Context inner = context;
            if (billboard && i < billboard->getPositionList().size())
                inner.matrix.preMultTranslate(billboard->getPosition(i));
            addNode(*group.getChild(i), inner);
        }
    }

    void addLevels(osg::LOD& node, const Context& context) {
        std::vector<std::size_t> firsts{parts_.size()};
        for (unsigned i = 0; i < std::min(node.getNumChildren(), node.getNumRanges()); ++i) {
            addNode(*node.getChild(i), context);
            firsts.push_back(parts_.size());
        }
        const bool byPixels = node.getRangeMode() == osg::LOD::PIXEL_SIZE_ON_SCREEN;
        const float size = byPixels ? diagonal(std::span(parts_).subspan(firsts.front())) : 0;
        const auto distance = [&](float range) {
            constexpr float pixelsPerRadian = 1000;  // About 1080 rows over 60 degrees.
            const double result = byPixels ? size * pixelsPerRadian / range : range * context.matrix.getScale().x();
            return result < maxCoordinate ? static_cast<float>(result) : Part().furthest;
        };
        for (unsigned i = 0; i + 1 < firsts.size(); ++i) {
            float nearest = distance(node.getMinRange(i));
            float furthest = distance(node.getMaxRange(i));
            if (byPixels) std::swap(nearest, furthest);
            if (byPixels && nearest < size / 2) nearest = 0;
            for (std::size_t part = firsts[i]; part < firsts[i + 1]; ++part) {
                parts_[part].nearest = std::max(parts_[part].nearest, nearest);
                parts_[part].furthest = std::min(parts_[part].furthest, furthest);
            }
        }
    }

    static float diagonal(std::span<const Part> parts) {
        osg::BoundingBoxf box;
        for (const Part& part : parts) {
            for (const world::Vertex& vertex : part.vertices) box.expandBy(vertex.position);
        }
        return box.valid() ? 2 * box.radius() : 0;
    }

    void addGeometry(osg::Geometry& geometry, const Context& context) {
        if (geometry.containsDeprecatedData()) geometry.fixDeprecatedData();
        if (!geometry.getVertexArray()) return;
        const osg::StateSet& state = *context.state;
        const auto* lit = dynamic_cast<const osg::Material*>(state.getAttribute(StateAttribute::MATERIAL));
        world::Material material{.texture = texture(state), .twoSided = !isOn(state, GL_CULL_FACE)};
        material.unlit = !(state.getMode(GL_LIGHTING) & (StateAttribute::ON | StateAttribute::INHERIT));
        material.team = context.team || (lit && isTeamMaterial(lit->getName()));

        // As in GL, the colour is the material's or the vertices', never both.
        const bool ownColor =
            lit && !material.unlit && (lit->getColorMode() == osg::Material::OFF || !geometry.getColorArray());
        if (ownColor) material.color = toRgba(lit->getDiffuse(osg::Material::FRONT));
        Part& part = parts_.emplace_back(triangles(geometry, ownColor ? nullptr : geometry.getColorArray()));
        transform(part, context.matrix);

        std::optional<world::Alpha> stated;
        const auto* blend = dynamic_cast<const osg::BlendFunc*>(state.getAttribute(StateAttribute::BLENDFUNC));
        const bool adds = blend && blend->getDestination() == osg::BlendFunc::ONE;
        if (isOn(state, GL_BLEND)) stated = adds ? world::Alpha::Add : world::Alpha::Blend;
        const auto* test = dynamic_cast<const osg::AlphaFunc*>(state.getAttribute(StateAttribute::ALPHAFUNC));
        if (test && !stated && isOn(state, GL_ALPHA_TEST)) {
            stated = world::Alpha::CutOut;
            material.cutoff = std::max(test->getReferenceValue(), 1.0F / 255);
        }
        part.material = file_.library.share(material, stated, part.vertices);
    }

    Part triangles(const osg::Geometry& geometry, const osg::Array* colors) {
        Part part;
        for (unsigned set = 0; set < geometry.getNumPrimitiveSets(); ++set) {
            const osg::PrimitiveSet* primitives = geometry.getPrimitiveSet(set);
            if (!primitives) continue;
            osg::TriangleIndexFunctor<Corners> corners;
            corners.tally = &tally_;
            primitives->accept(corners);
            for (const unsigned index : corners.indices) {
                const auto bound = [&](const osg::Array* array, const osg::Vec4f& absent) {
                    if (!array || array->getNumElements() == 0 || array->getBinding() == osg::Array::BIND_OFF)
                        return absent;
                    if (array->getBinding() == osg::Array::BIND_OVERALL) return element(*array, 0);
                    return element(*array, array->getBinding() == osg::Array::BIND_PER_PRIMITIVE_SET ? set : index);
                };
                const osg::Vec4f at = element(*geometry.getVertexArray(), index);
                const osg::Vec4f normal = bound(geometry.getNormalArray(), {});
                const osg::Vec4f uv = bound(geometry.getTexCoordArray(0), {});
                part.indices.push_back(part.vertices.size());
                part.vertices.push_back({{at.x(), at.y(), at.z()},
                                         {normal.x(), normal.y(), normal.z()},
                                         {uv.x(), uv.y()},
                                         toRgba(bound(colors, {1, 1, 1, 1}))});
            }
        }
        return part;
    }

    osg::Vec4f element(const osg::Array& array, unsigned index) const {
        if (index >= array.getNumElements()) {
            throw core::InputError({file_.name},
                                   fmt::format("a triangle uses vertex {} of {}", index, array.getNumElements()));
        }
        Element found;
        array.accept(index, found);
        return found.value;
    }

    Library::Texture texture(const osg::StateSet& state) {
        const auto* bound = dynamic_cast<const osg::Texture2D*>(state.getTextureAttribute(0, StateAttribute::TEXTURE));
        const osg::Image* image = bound ? bound->getImage() : nullptr;
        if (!image) return nullptr;
        if (!image->data()) return file_.library.textureOf(file_.name, image->getFileName());

        Library::Texture& known = textures_[image];
        if (known) return known;
        checkImageSize(image->s(), image->t(), file_.name);
        core::Image pixels(image->s(), image->t());
        for (int y = 0; y < pixels.height; ++y) {
            for (int x = 0; x < pixels.width; ++x) pixels.at(x, y) = toRgba(image->getColor(x, y));
        }
        return known = file_.library.share(std::move(pixels));
    }

    const ModelFile& file_;
    Tally tally_;
    std::map<const osg::Image*, Library::Texture> textures_;
    std::vector<Part> parts_;
};

}  // namespace

Contents readOsg(const ModelFile& file) {
    return {GraphReader(file).read(*importOsg(file))};
}

}  // namespace farshore::sources::assets
