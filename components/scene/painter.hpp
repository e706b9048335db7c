#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "components/look/light.hpp"
#include "components/look/wind.hpp"
#include "components/objects/renderer.hpp"
#include "components/render/target.hpp"
#include "components/render/viewblock.hpp"
#include "components/terrain/renderer.hpp"
#include "components/water/sea.hpp"

namespace farshore::scene {

/// What the draw thread reports of one view.
struct DrawCounts {
    render::TriangleCount query;
    std::atomic<std::size_t> drawCalls = 0;
    std::atomic<std::size_t> triangles = 0;
};

/// All that a cull hands to the draw thread.
struct Frame {
    render::Viewpoint viewpoint;
    render::ViewBlock view;
    look::LightBlock light;
    look::WindBlock wind;
    water::SeaBlock sea;
    terrain::Patches ground;
    objects::DrawList objects;
    std::shared_ptr<DrawCounts> counts;
};

/// The draw thread's side of one GL context.
class Painter {
public:
    Painter(const settings::Settings& settings, const terrain::ChunkBuilder& chunks,
            const terrain::Renderer::Options& ground, std::shared_ptr<objects::Store> store, core::Log log);

    /// From any thread. They are uploaded before the next frame of any view is drawn.
    void enqueue(render::Uploads uploads);

    /// Compiles the shaders and uploads what is queued. False if this context cannot draw.
    bool prepare(render::Gl& gl);
    /// Draws a frame by way of the target, and leaves its colour and depth in the host's, in the host's projection.
    void paint(render::Gl& gl, Frame& frame, render::Target& target);

    [[nodiscard]] std::size_t scratchBytes() const { return objects_.scratchBytes(); }
    void releaseGLObjects(osg::State* state) const { techniques_.releaseGLObjects(state); }

private:
    void compose(render::Gl& gl, const Frame& frame, const render::Target& target);
    void present(render::Gl& gl, const Frame& frame, const render::Target& target);

    core::Log log_;
    double viewingDistance_;
    render::Techniques techniques_;
    terrain::Renderer ground_;
    objects::Renderer objects_;
    osg::ref_ptr<const osg::StateSet> compose_;
    osg::ref_ptr<const osg::StateSet> present_;
    render::VertexArray noVertices_;
    core::Mipmaps noisePixels_;
    render::Texture noise_;
    bool hasPainted_ = false;
    std::mutex mutex_;
    render::Uploads uploads_;
};

}  // namespace farshore::scene
