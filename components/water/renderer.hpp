#pragma once

#include <memory>
#include <vector>

#include "components/render/shaders.hpp"
#include "components/render/target.hpp"
#include "components/water/state.hpp"

namespace farshore::water {

/// Draws water's triangles, on the draw thread of one context. They leave only a depth, a kind and a flow in each pixel
/// of a picture of their own. Compute shaders then light what lies under them, and last the water itself.
class Renderer {
public:
    /// One view's. They are made when it first sees water.
    struct Pictures {
        /// Without the mirror.
        [[nodiscard]] static std::size_t bytesPerPixel(int samples) { return samples > 1 ? 28 : 20; }

        render::Framebuffer surface;
        render::Canvas beds;  ///< See water/beds.glsl.
    };

    /// `ripples` are those of `makeRippleMap`.
    Renderer(render::Gl& gl, std::shared_ptr<Store> store, const core::Mipmaps& ripples);

    /// Hands the frame's block to the shaders. It comes first, whether or not any water shows.
    void begin(render::Gl& gl, const Plan& plan, const osg::Vec3d& eye);
    void draw(render::Gl& gl, Plan& plan, const render::Target& target, Pictures& pictures);
    /// After `draw`, for a shader that includes water/crossing.glsl.
    void bindForCrossing(render::Gl& gl, const Pictures& pictures) const;
    /// The rest of what water/above.glsl reads, but for the mirror.
    void bindForShading(render::Gl& gl, const Pictures& pictures) const;

private:
    struct Art {
        std::shared_ptr<const core::Mipmaps> pixels;
        render::Texture texture;

        void follow(render::Gl& gl, const std::shared_ptr<const core::Mipmaps>& latest);
    };

    void placeShapes(render::Gl& gl, std::vector<SheetBlock>& blocks, const world::Waters& waters);
    void drawSheets(render::Gl& gl, std::span<const SheetBlock> blocks, std::uint32_t indices);
    void drawRivers(render::Gl& gl, const std::vector<RibbonVertex>& vertices);

    std::shared_ptr<Store> store_;
    osg::ref_ptr<const osg::StateSet> uncut_;
    osg::ref_ptr<const osg::StateSet> sheets_;
    osg::ref_ptr<const osg::StateSet> rivers_;
    render::Texture ripples_;
    Art pattern_;
    Art sky_;
    render::VertexArray sheetArray_;
    render::VertexArray riverArray_;
    render::Buffer indices_;
    render::Arena::Range placeholder_;          ///< So that the store always has a buffer to bind.
    std::vector<render::Arena::Range> shapes_;  ///< Of the lakes that have been seen.
};

}  // namespace farshore::water
