#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "components/look/effects.hpp"
#include "components/objects/drawlist.hpp"
#include "components/render/shaders.hpp"
#include "components/render/target.hpp"

namespace farshore::objects {

/// Draws objects, on the draw thread of one context. A compute shader culls each instance and picks its level,
/// so the CPU's work follows chunks and materials, and not objects.
class Renderer {
public:
    Renderer(render::Techniques& techniques, std::shared_ptr<Store> store, const settings::Settings& settings,
             const look::Effects& effects);

    /// Comes before the others, which draw what it has left.
    void cull(render::Gl& gl, DrawList& list);
    void drawMeshes(render::Gl& gl, const DrawList& list);
    /// The edges of those meshes, over them. Its programs are made on first use.
    void drawWires(render::Gl& gl, const DrawList& list);
    /// After all triangles: those of cut-outs that are small on screen, which `drawMeshes` leaves out.
    void splatCutOuts(render::Gl& gl, const render::Target& target);
    /// After those, as splats too.
    void drawImpostors(render::Gl& gl, const render::Target& target);
    /// Additive materials, after all surfaces. `bindBehind` binds what objects/glow.frag reads of them. False if there
    /// are none.
    bool drawGlows(render::Gl& gl, const DrawList& list, render::Target& target,
                   const std::function<void()>& bindBehind);
    /// In place of those three: meshes and impostors into one layer of the shadow maps.
    void drawShadows(render::Gl& gl, const DrawList& list, const render::Framebuffer& maps, int layer);
    void leaveRoom(render::Gl& gl, std::size_t times);

    [[nodiscard]] std::size_t scratchBytes() const { return visible_.bytes; }

private:
    /// One way of drawing meshes.
    struct Pass {
        osg::ref_ptr<const osg::StateSet> instanced;
        osg::ref_ptr<const osg::StateSet> merged;
        bool isAdditive = false;
    };

    /// Those of the instanced meshes in a list, each once, in the order of its nearest chunk.
    [[nodiscard]] std::vector<const Finish*> finishesIn(const DrawList& list) const;
    void bindHiddenIds(render::Gl& gl, const DrawList& list) const;
    void bindSheet(render::Gl& gl, std::size_t sheet) const;
    void draw(render::Gl& gl, const DrawList& list, const Pass& pass, const std::function<void()>& bindBehind = {});
    void drawInstanced(render::Gl& gl, bool additive);
    void drawMerged(render::Gl& gl, const DrawList& list, bool additive);
    void drawImpostorShadows(render::Gl& gl);

    std::shared_ptr<Store> store_;
    float errorPixels_;
    float viewingDistance_;
    osg::ref_ptr<const osg::StateSet> culling_;
    osg::ref_ptr<const osg::StateSet> cutOuts_;  ///< Null where a pixel has several samples.
    osg::ref_ptr<const osg::StateSet> impostors_;
    osg::ref_ptr<const osg::StateSet> impostorShadows_;
    Pass surfaces_;
    Pass glows_;
    Pass shadows_;
    Pass wires_;
    render::VertexArray instancedArray_;
    render::VertexArray mergedArray_;
    render::VertexArray quadArray_;
    bool hasCulled_ = false;               ///< Whether the last cull had any instances.
    std::vector<const Finish*> finishes_;  ///< Theirs.
    render::Buffer lists_;
    render::Buffer visible_;
};

}  // namespace farshore::objects
