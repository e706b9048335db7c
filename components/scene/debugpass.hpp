#pragma once

#include "components/render/shaders.hpp"
#include "components/scene/easel.hpp"
#include "components/scene/frame.hpp"

namespace farshore::scene {

/// The draw thread's part in a debug view. Most views only recolour the finished frame.
class DebugPass {
public:
    DebugPass(render::Techniques& techniques, const Style& style, double cellSize);

    /// Before any of the view's triangles.
    void begin(render::Gl& gl, Easel& easel) const;
    /// Into the target, among the meshes.
    void drawSolids(render::Gl& gl, const Frame& frame);
    /// Last. `bindWorld` binds what scene/debug.comp reads of the ground and the water.
    void recolor(render::Gl& gl, const Frame& frame, const Easel& easel, const std::function<void()>& bindWorld) const;

private:
    DebugView view_;
    double cellSize_;
    osg::ref_ptr<const osg::StateSet> recoloring_;
    std::vector<osg::ref_ptr<const osg::StateSet>> solids_;  ///< Their faces, and their edges.
    render::VertexArray corners_;
};

}  // namespace farshore::scene
