#include "components/scene/debugpass.hpp"

#include <osg/Vec4d>

namespace farshore::scene {
namespace {

// As in scene/debug.comp and what it includes.
enum Image { Composed = 1, Overdraw = 4 };
constexpr int mapBinding = 3;

}  // namespace

DebugPass::DebugPass(render::Techniques& techniques, const Style& style, double cellSize)
    : view_(style.debugView),
      cellSize_(cellSize),
      recoloring_(techniques.make({{"scene/debug.comp"}, style.effects.defines})) {
    if (view_ != DebugView::Collision) return;
    solids_ = {techniques.make({{"objects/solid.vert", "objects/solid.frag"}}),
               techniques.make({{"objects/solid.vert", "objects/wire.frag"}, {}, render::Technique::Into::Wires})};
}

void DebugPass::begin(render::Gl& gl, Easel& easel) const {
    if (view_ != DebugView::Overdraw) return;
    if (!easel.overdraw.texture.name)
        easel.overdraw = gl.makeCanvas({easel.target.width, easel.target.height, 1}, render::Canvas::Word);
    gl.bindImage(Overdraw, easel.overdraw);
}

void DebugPass::drawSolids(render::Gl& gl, const Frame& frame) {
    for (const auto& technique : solids_) {
        if (!gl.apply(*technique)) return;
        if (!corners_.name)
            corners_ = gl.makeVertexArray(std::array{render::Attribute{3, render::Attribute::Float, 0}});
        gl.bind(corners_);
        gl.cullBackFaces(false);
        for (const auto& page : frame.solids) {
            if (!page->buffer.name) continue;
            gl.setUniform(0, std::array{osg::Vec4f(page->origin - frame.direct.viewpoint.eye, 0)});
            gl.bindVertices(0, page->buffer, sizeof(osg::Vec3f));
            gl.drawTriangles(0, page->buffer.bytes / sizeof(osg::Vec3f));
        }
    }
}

void DebugPass::recolor(render::Gl& gl, const Frame& frame, const Easel& easel,
                        const std::function<void()>& bindWorld) const {
    if (!gl.apply(*recoloring_)) return;
    easel.target.bindForReading(gl);
    bindWorld();
    gl.bindImage(Composed, easel.target.composed());
    if (!frame.map.empty()) gl.streamStorage(mapBinding, render::bytesOf(frame.map));
    const osg::Vec4d job(std::to_underlying(view_), cellSize_, frame.style->settings.camera.viewingDistance,
                         static_cast<double>(frame.map.size()));
    gl.setUniform(1, std::array{osg::Vec4f(job)});
    gl.dispatchPixels(easel.target.width, easel.target.height);
}

}  // namespace farshore::scene
