#include "components/nodes/renderer.hpp"

#include "components/objects/finish.hpp"

namespace farshore::nodes {
namespace {

// As in nodes/piece.vert and objects/material.glsl.
constexpr int colorUnit = 2;
enum Location { FinishLocation = 4, PieceLocation };

osg::ref_ptr<const osg::Texture2D> makeWhite() {
    const osg::ref_ptr image = new osg::Image;
    image->allocateImage(1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    image->setColor(osg::Vec4(1, 1, 1, 1), 0);
    const osg::ref_ptr texture = new osg::Texture2D(image);
    for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T}) texture->setWrap(axis, osg::Texture::REPEAT);
    return texture;
}

void draw(render::Gl& gl, const Piece& piece, const osg::Texture2D& white) {
    const Appearance& look = piece.appearance;
    const int flags = (look.isLit ? 0 : objects::Finish::IsUnlit) | (look.cutoff > 0 ? objects::Finish::IsCutOut : 0);
    gl.setUniform(FinishLocation, std::array{osg::Vec4f(static_cast<float>(flags), look.cutoff, 0, 0)});
    const osg::Matrixf toEye = piece.toEye;
    const auto axis = [&](int i) { return osg::Vec4f(toEye(0, i), toEye(1, i), toEye(2, i), toEye(3, i)); };
    const osg::Vec4f paint = look.hasVertexColors ? osg::Vec4f(-1, -1, -1, -1) : look.diffuse;
    gl.setUniform(PieceLocation, std::array{axis(0), axis(1), axis(2), paint});
    gl.cullBackFaces(look.cullsBackFaces);
    gl.draw(*piece.drawable, colorUnit, look.texture ? *look.texture : white);
}

void drawAll(render::Gl& gl, std::span<const Piece> pieces, const render::Frustum& frustum,
             const osg::Texture2D& white) {
    for (const Piece& piece : pieces) {
        if (frustum.sees(piece.bound.center(), piece.bound.radius())) draw(gl, piece, white);
    }
}

}  // namespace

Renderer::Renderer(render::Techniques& techniques, const look::Effects& effects)
    : surfaces_(techniques.make({{"nodes/piece.vert", "objects/mesh.frag"}, effects.defines})), white_(makeWhite()) {
    if (!effects.objectShadows) return;
    shadows_ = techniques.make(
        {{"nodes/piece.vert", "objects/shadow.frag"}, effects.defines, render::Technique::Into::ShadowMap});
}

void Renderer::drawSurfaces(render::Gl& gl, std::span<const Piece> pieces, const render::Frustum& frustum) const {
    if (!pieces.empty() && gl.apply(*surfaces_)) drawAll(gl, pieces, frustum, *white_);
}

void Renderer::drawShadows(render::Gl& gl, std::span<const Piece> pieces, const render::Frustum& frustum) const {
    if (!pieces.empty() && gl.apply(*shadows_)) drawAll(gl, pieces, frustum, *white_);
}

}  // namespace farshore::nodes
