#pragma once

#include <memory>
#include <optional>

#include "components/nodes/renderer.hpp"
#include "components/objects/renderer.hpp"
#include "components/scene/composer.hpp"
#include "components/scene/debugpass.hpp"
#include "components/scene/stores.hpp"
#include "components/terrain/shadows.hpp"

namespace farshore::scene {

/// The passes of a frame in their order, for one style and one GL context. For the draw thread.
class Passes {
public:
    /// `before` is for the style that this one follows, if any.
    Passes(render::Gl& gl, std::shared_ptr<const Style> style, const Stores& stores, core::Log log,
           const Passes* before);

    [[nodiscard]] const std::shared_ptr<const Style>& style() const { return style_; }
    /// Makes the programs that saved slots, water or the game's nodes have come to need.
    void prepare(render::Gl& gl, bool hasWater, bool hasNodes);
    /// Has the stores grow now to so many times what they hold, and not in mid-flight.
    void leaveRoom(render::Gl& gl, std::size_t times);
    void draw(render::Gl& gl, Frame& frame, Easel& easel);

    [[nodiscard]] std::size_t scratchBytes() const;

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

    std::shared_ptr<const Style> style_;
    Composer composer_;
    terrain::Renderer ground_;
    objects::Renderer objects_;
    water::Renderer water_;
    std::optional<nodes::Renderer> nodes_;  ///< From the first frame that has any.
    std::optional<terrain::Shadows> groundShadows_;
    std::optional<look::Occlusion> occlusion_;
    std::optional<look::FinalPass> finalPass_;
    std::optional<DebugPass> debug_;
    osg::ref_ptr<const osg::StateSet> present_;
    render::VertexArray noVertices_;
    render::Framebuffer shadowMaps_;
};

}  // namespace farshore::scene
