#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "components/objects/renderer.hpp"
#include "components/scene/easel.hpp"
#include "components/scene/frame.hpp"
#include "components/settings/watcher.hpp"
#include "components/terrain/renderer.hpp"
#include "components/terrain/shadows.hpp"

namespace farshore::scene {

/// What the look's settings name, read once for all contexts.
struct LookFiles {
    std::shared_ptr<const settings::Watcher> slots;
    std::shared_ptr<const core::Mipmaps> skybox;
};

/// The draw thread's side of one GL context.
class Painter {
public:
    Painter(const settings::Settings& settings, LookFiles files, const terrain::ChunkBuilder& chunks,
            const terrain::Renderer::Options& ground, std::shared_ptr<objects::Store> store, core::Log log);

    /// From any thread. They are uploaded before the next frame of any view is drawn.
    void enqueue(render::Uploads uploads);

    /// Compiles the shaders and uploads what is queued. False if this context cannot draw.
    bool prepare(render::Gl& gl);
    /// Draws a frame on the easel, and leaves its colour and depth in the host's, in the host's projection.
    void paint(render::Gl& gl, Frame& frame, Easel& easel);

    /// What all its views share.
    [[nodiscard]] std::size_t scratchBytes() const;
    void releaseGLObjects(osg::State* state) const { techniques_.releaseGLObjects(state); }

private:
    void followSlots(render::Gl& gl);
    void drawShadowMaps(render::Gl& gl, Frame& frame);
    void compose(render::Gl& gl, const Frame& frame, Easel& easel, bool hasGlows);
    void present(render::Gl& gl, const Frame& frame, const render::Target& target);

    core::Log log_;
    look::Effects effects_;
    settings::Shadows shadows_;
    LookFiles files_;
    render::Techniques techniques_;
    terrain::Renderer ground_;
    objects::Renderer objects_;
    std::optional<terrain::Shadows> groundShadows_;
    std::optional<look::Occlusion> occlusion_;
    std::optional<look::FinalPass> finalPass_;
    std::shared_ptr<const settings::Watcher::Files> slots_;  ///< Those that `compose_` was made with.
    osg::ref_ptr<const osg::StateSet> compose_;
    osg::ref_ptr<const osg::StateSet> present_;
    render::VertexArray noVertices_;
    core::Mipmaps noisePixels_;
    render::Texture noise_;
    render::Texture skybox_;
    render::Framebuffer shadowMaps_;
    bool hasPainted_ = false;
    std::mutex mutex_;
    render::Uploads uploads_;
};

}  // namespace farshore::scene
