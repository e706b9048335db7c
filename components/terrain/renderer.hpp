#pragma once

#include <array>
#include <memory>

#include "components/render/shaders.hpp"
#include "components/render/target.hpp"
#include "components/terrain/patches.hpp"

namespace farshore::terrain {

/// Draws patches, on the draw thread of one context. Their triangles leave only a depth and the patch's number in each
/// pixel. terrain/ground.glsl then paints the pixels that are left, once each.
class Renderer {
public:
    struct Options {
        double cellSize = 0;
        double canopyReach = 0;  ///< In radii: the distance at which scattered objects have given way to the canopy.
    };

    Renderer(render::Techniques& techniques, const std::vector<std::string>& defines,
             std::shared_ptr<const LayerArrays> layers, std::shared_ptr<Store> store, const Options& options);

    /// The ground is drawn first, and begins the target.
    void draw(render::Gl& gl, const Patches& patches, const render::Viewpoint& viewpoint, render::Target& target);
    /// After `draw`, for a shader that includes terrain/ground.glsl.
    void bindForPainting(render::Gl& gl) const;
    void leaveRoom(render::Gl& gl, std::size_t times) { store_->heights.leaveRoom(gl, times); }

private:
    /// Where each block of a grid starts among the indices, and where the last one ends.
    using Grid = std::array<std::uint32_t, blocksAcross * blocksAcross + 1>;

    const Grid& gridOf(render::Gl& gl, int intervals);
    [[nodiscard]] PatchRow rowOf(render::Gl& gl, const Patch& patch, const render::Viewpoint& viewpoint) const;
    void addCommands(const Patch& patch, const Grid& grid, std::uint32_t index);
    void bindMeshes(render::Gl& gl, const render::Buffer& rows);
    void drawWithHoles(render::Gl& gl, const Patches& patches, const render::Buffer& rows);

    Options options_;
    std::shared_ptr<const LayerArrays> layers_;
    std::shared_ptr<Store> store_;
    osg::ref_ptr<const osg::StateSet> technique_;
    // These two discard pixels, which would slow all ground down.
    osg::ref_ptr<const osg::StateSet> inMirror_;
    osg::ref_ptr<const osg::StateSet> withHoles_;
    render::VertexArray array_;
    render::Table<std::uint32_t> indices_;
    std::array<Grid, std::bit_width<unsigned>(maxIntervals)> grids_{};  ///< For 1, 2, 4... intervals.

    // Of this frame.
    std::vector<PatchRow> rows_;
    std::vector<render::DrawCommand> commands_;
};

}  // namespace farshore::terrain
