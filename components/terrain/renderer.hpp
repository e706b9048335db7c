#pragma once

#include <map>
#include <memory>

#include "components/render/gl.hpp"
#include "components/render/shaders.hpp"
#include "components/terrain/patches.hpp"

namespace farshore::terrain {

/// Draws patches, on the draw thread of one context.
class Renderer {
public:
    struct Options {
        double cellSize = 0;
        double canopyReach = 0;  ///< In radii: the distance at which scattered objects have given way to the canopy.
        bool borders = false;
    };

    Renderer(render::Techniques& techniques, std::shared_ptr<const LayerArrays> layers, const Options& options);

    void draw(render::Gl& gl, const Patches& patches, const render::Viewpoint& viewpoint, const render::Texture& noise);

private:
    struct Grid {
        render::VertexArray array;
        render::Buffer indices;
        std::array<std::size_t, blocksAcross * blocksAcross + 1> blockStarts{};
    };

    const Grid& gridOf(render::Gl& gl, int intervals);
    void drawPatch(render::Gl& gl, const Patch& patch, const render::Viewpoint& viewpoint);

    Options options_;
    std::shared_ptr<const LayerArrays> layers_;
    osg::ref_ptr<const osg::StateSet> realLayers_;
    osg::ref_ptr<const osg::StateSet> composite_;
    std::map<int, Grid> grids_;
};

}  // namespace farshore::terrain
