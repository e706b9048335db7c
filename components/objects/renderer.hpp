#pragma once

#include <memory>
#include <span>
#include <vector>

#include "components/objects/selection.hpp"
#include "components/render/horizon.hpp"
#include "components/render/shaders.hpp"
#include "components/render/target.hpp"

namespace farshore::objects {

/// One frame's objects, for the draw thread.
struct DrawList {
    std::vector<std::shared_ptr<const Batches>> chunks;  ///< The nearest first.
    std::vector<ChunkRow> rows;                          ///< One for each.
    render::Horizon horizon;
    std::uint32_t hiddenRevision = 0;
};

/// The chunks that can have something in view.
[[nodiscard]] DrawList makeDrawList(std::vector<Shown> shown, const render::Viewpoint& viewpoint, double cellSize,
                                    render::Horizon horizon, std::uint32_t hiddenRevision);

/// Draws objects, on the draw thread of one context. A compute shader culls each instance and picks its level,
/// so the CPU's work follows chunks and materials, and not objects.
class Renderer {
public:
    Renderer(render::Techniques& techniques, std::shared_ptr<Store> store, double errorPixels, bool multisampled);

    void cull(render::Gl& gl, DrawList& list);
    void drawMeshes(render::Gl& gl, const DrawList& list);
    /// After all triangles, as splats.
    void drawImpostors(render::Gl& gl, const render::Target& target, const render::Viewpoint& viewpoint);
    void leaveRoom(render::Gl& gl, std::size_t times);

    [[nodiscard]] std::size_t scratchBytes() const { return scratchBytes_; }

private:
    void bindHiddenIds(render::Gl& gl, const DrawList& list) const;
    void drawInstanced(render::Gl& gl, const DrawList& list);
    void drawMerged(render::Gl& gl, const DrawList& list);

    std::shared_ptr<Store> store_;
    float errorPixels_;
    osg::ref_ptr<const osg::StateSet> culling_;
    osg::ref_ptr<const osg::StateSet> meshes_;
    osg::ref_ptr<const osg::StateSet> impostors_;
    osg::ref_ptr<const osg::StateSet> merged_;
    render::VertexArray instancedArray_;
    render::VertexArray mergedArray_;
    bool hasCulled_ = false;  ///< In this frame.
    render::Buffer lists_;
    render::Buffer visible_;
    std::atomic<std::size_t> scratchBytes_ = 0;
};

}  // namespace farshore::objects
