#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "components/nodes/renderer.hpp"
#include "components/objects/renderer.hpp"
#include "components/scene/composer.hpp"
#include "components/scene/easel.hpp"
#include "components/scene/frame.hpp"
#include "components/terrain/renderer.hpp"
#include "components/terrain/shadows.hpp"

namespace farshore::scene {

/// The draw thread's side of one GL context.
class Painter : public std::enable_shared_from_this<Painter> {
public:
    /// Where the pages that it draws are kept.
    struct Stores {
        const terrain::ChunkBuilder& chunks;
        terrain::Renderer::Options ground;
        std::shared_ptr<objects::Store> objects;
        std::shared_ptr<water::Store> water;
        bool hasWater;
    };

    Painter(const settings::Settings& settings, LookFiles files, const Stores& stores, core::Log log);

    /// From any thread. They are uploaded before the next frame of any view is drawn.
    void enqueue(render::Uploads uploads);

    /// Compiles the shaders and uploads what is queued. False if this context cannot draw.
    bool prepare(render::Gl& gl);
    /// Draws a frame on the easel, and leaves its colour and depth in the host's, in the host's projection.
    void paint(render::Gl& gl, Frame& frame, Easel& easel);

    /// What all its views share.
    [[nodiscard]] std::size_t scratchBytes() const;
    /// Whether its context has closed. OSG gives that id to the next, in which nothing of this one exists.
    [[nodiscard]] bool isOrphaned() const { return isOrphaned_; }

private:
    void drawShadowMaps(render::Gl& gl, Frame& frame);
    void paintMirror(render::Gl& gl, const Frame& frame, Sight& sight, Easel& easel);
    void paintDirect(render::Gl& gl, Frame& frame, Easel& easel);
    void drawLand(render::Gl& gl, const Frame& frame, Sight& sight, render::Target& target);
    /// Null if there are none.
    const render::Texture* drawGlows(render::Gl& gl, const Sight& sight, render::Target& target, const Easel& easel);
    void bindLights(render::Gl& gl, const Frame& frame, const render::Target& target,
                    const render::Texture* glows) const;
    void compose(render::Gl& gl, const Frame& frame, const render::Target& target, const render::Texture* glows,
                 const render::Canvas& forWater, const Easel& easel);
    void present(render::Gl& gl, const render::Viewpoint& viewpoint, const render::Target& target);

    core::Log log_;
    look::Effects effects_;
    settings::Shadows shadows_;
    render::Techniques techniques_;
    Composer composer_;
    terrain::Renderer ground_;
    objects::Renderer objects_;
    water::Renderer water_;
    std::optional<nodes::Renderer> nodes_;  ///< From the first frame that has any.
    std::optional<terrain::Shadows> groundShadows_;
    std::optional<look::Occlusion> occlusion_;
    std::optional<look::FinalPass> finalPass_;
    osg::ref_ptr<const osg::StateSet> present_;
    render::VertexArray noVertices_;
    render::Framebuffer shadowMaps_;
    std::shared_ptr<const void> closing_;
    std::atomic<bool> isOrphaned_ = false;
    bool hasWater_;
    bool hasPainted_ = false;
    std::mutex mutex_;
    render::Uploads uploads_;
};

}  // namespace farshore::scene
