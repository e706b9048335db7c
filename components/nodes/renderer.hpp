#pragma once

#include <span>

#include "components/look/effects.hpp"
#include "components/nodes/piece.hpp"
#include "components/render/gl.hpp"
#include "components/render/shaders.hpp"

namespace farshore::nodes {

/// Draws pieces as the world's own meshes are drawn, on the draw thread of one context.
class Renderer {
public:
    Renderer(render::Techniques& techniques, const look::Effects& effects);

    /// Each draws those that touch the frustum, into the framebuffer in use.
    void drawSurfaces(render::Gl& gl, std::span<const Piece> pieces, const render::Frustum& frustum) const;
    void drawShadows(render::Gl& gl, std::span<const Piece> pieces, const render::Frustum& frustum) const;

private:
    osg::ref_ptr<const osg::StateSet> surfaces_;
    osg::ref_ptr<const osg::StateSet> shadows_;
    osg::ref_ptr<const osg::Texture2D> white_;
};

}  // namespace farshore::nodes
