#include "components/nodes/piece.hpp"

#include <algorithm>

#include <osg/AlphaFunc>
#include <osg/Material>
#include <osgUtil/CullVisitor>

namespace farshore::nodes {
namespace {

/// The state of one branch, from the scene down.
struct Branch {
    void inherit(const osg::StateSet& state) {
        const auto mode = [&state](GLenum name, bool& isOn) {
            const osg::StateAttribute::GLModeValue value = state.getMode(name);
            if (value != osg::StateAttribute::INHERIT) isOn = (value & osg::StateAttribute::ON) != 0;
        };
        mode(GL_LIGHTING, appearance.isLit);
        mode(GL_CULL_FACE, appearance.cullsBackFaces);
        mode(GL_BLEND, blends);
        mode(GL_ALPHA_TEST, testsAlpha);
        if (const auto* test = dynamic_cast<const osg::AlphaFunc*>(state.getAttribute(osg::StateAttribute::ALPHAFUNC)))
            reference = test->getReferenceValue();
        appearance.cutoff = testsAlpha ? std::max(reference, 1.0F / 255) : 0;

        if (const auto* paint = dynamic_cast<const osg::Material*>(state.getAttribute(osg::StateAttribute::MATERIAL))) {
            appearance.diffuse = paint->getDiffuse(osg::Material::FRONT);
            appearance.hasVertexColors = paint->getColorMode() == osg::Material::DIFFUSE ||
                                         paint->getColorMode() == osg::Material::AMBIENT_AND_DIFFUSE;
        }
        if (const osg::StateAttribute* texture = state.getTextureAttribute(0, osg::StateAttribute::TEXTURE)) {
            appearance.texture = dynamic_cast<const osg::Texture2D*>(texture);
            isSpecial = isSpecial || !appearance.texture;
        }
        if ((state.getTextureMode(0, GL_TEXTURE_2D) & (osg::StateAttribute::INHERIT | osg::StateAttribute::ON)) == 0)
            appearance.texture = nullptr;
        isSpecial = isSpecial || state.getAttribute(osg::StateAttribute::PROGRAM) != nullptr ||
                    (state.useRenderBinDetails() && state.getBinNumber() != 0);
    }

    Appearance appearance;
    bool blends = false;
    bool testsAlpha = false;
    float reference = 0;
    bool isSpecial = false;  ///< It has a shader, a render bin or a kind of texture of its own.
};

struct Taker {
    void take(osgUtil::StateGraph& graph, const Branch& branch) {
        if (branch.isSpecial) return;
        if (!branch.blends) {
            std::erase_if(graph._leaves, [&](const auto& leaf) { return takeLeaf(*leaf, branch.appearance); });
        }
        for (const auto& [state, child] : graph._children) {
            Branch inner = branch;
            inner.inherit(*state);
            take(*child, inner);
        }
    }

    bool takeLeaf(const osgUtil::RenderLeaf& leaf, const Appearance& appearance) {
        if (leaf._projection != projection) return false;
        const osg::Matrixd toEye = *leaf._modelview * toWorldAxes;
        const osg::BoundingSphere& own = leaf.getDrawable()->getBound();
        const osg::Vec3d scale = toEye.getScale();
        const double radius = own.valid() ? own.radius() * std::max({scale.x(), scale.y(), scale.z()}) : HUGE_VAL;
        pieces.all.push_back({leaf.getDrawable(), toEye, {osg::Vec3d(own.center()) * toEye, radius}, appearance});
        pieces.isDynamic = pieces.isDynamic || leaf._dynamic;
        return true;
    }

    const osg::RefMatrix* projection;
    osg::Matrixd toWorldAxes;
    Pieces pieces;
};

/// OSG deletes a state graph that has no leaves, so no bin may point to one.
void forgetEmptied(osgUtil::RenderBin& bin) {
    std::erase_if(bin.getStateGraphList(), [](const osgUtil::StateGraph* graph) { return graph->leaves_empty(); });
    for (const auto& [number, inner] : bin.getRenderBinList()) forgetEmptied(*inner);
}

void cullAllRound(osg::Group& group, osgUtil::CullVisitor& visitor) {
    const osg::CullingSet::Mask mask = visitor.getProjectionCullingStack().back().getCullingMask();
    const osg::CullSettings::ComputeNearFarMode mode = visitor.getComputeNearFarMode();
    visitor.getProjectionCullingStack().back().setCullingMask(mask & ~osg::CullingSet::VIEW_FRUSTUM_CULLING);
    visitor.setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);  // It drops what is behind the eye.
    visitor.pushModelViewMatrix(visitor.getModelViewMatrix(), osg::Transform::RELATIVE_RF);
    group.osg::Group::traverse(visitor);
    visitor.popModelViewMatrix();
    visitor.setComputeNearFarMode(mode);
    visitor.getProjectionCullingStack().back().setCullingMask(mask);
}

}  // namespace

Pieces takeChildren(osg::Group& group, osgUtil::CullVisitor& visitor) {
    if (group.getNumChildren() == 0) return {};
    // Under a state set of their own, their leaves make one branch of the host's state graph.
    static const osg::ref_ptr<const osg::StateSet> marker = new osg::StateSet;
    visitor.pushStateSet(marker);
    cullAllRound(group, visitor);
    osg::Matrixd rotation = *visitor.getModelViewMatrix();
    rotation.setTrans(0, 0, 0);
    Taker taker{visitor.getProjectionMatrix(), osg::Matrixd::inverse(rotation)};
    taker.take(*visitor.getCurrentStateGraph(), {});
    visitor.popStateSet();
    forgetEmptied(*visitor.getCurrentRenderStage());
    return std::move(taker.pieces);
}

}  // namespace farshore::nodes
