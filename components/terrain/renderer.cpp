#include "components/terrain/renderer.hpp"

#include <array>
#include <bit>
#include <cmath>

namespace farshore::terrain {
namespace {

// As in files/shaders/terrain.
enum Unit { Heights, Surface, Color, Canopy, LayerColors, LayerNormals, Noise };
constexpr int patchLocation = 0;
constexpr int paletteLocation = 8;
constexpr int rimBinding = 0;

/// The noise map has 64 crowns across, and a crown is about as wide as its tree's radius.
constexpr double crownsAcross = 64;

/// Appends one block of a grid that has one more ring all round, which hangs down as a hem.
/// An index is its vertex: row x 1024 + column.
void addBlock(std::vector<std::uint32_t>& indices, int intervals, int block) {
    constexpr int strip = 9;  // Quads across. Narrow strips meet each vertex again while it is still in the cache.
    const auto edge = [&](int k) { return k == 0 ? 0 : k * intervals / blocksAcross + (k == blocksAcross ? 2 : 1); };
    const int east = edge(block % blocksAcross + 1);
    for (int first = edge(block % blocksAcross); first < east; first += strip) {
        for (int row = edge(block / blocksAcross); row < edge(block / blocksAcross + 1); ++row) {
            for (int column = first; column < std::min(first + strip, east); ++column) {
                const auto corner = static_cast<std::uint32_t>(row * 1024 + column);
                indices.insert(indices.end(),
                               {corner, corner + 1, corner + 1025, corner, corner + 1025, corner + 1024});
            }
        }
    }
}

render::Technique techniqueFor(bool composite, bool borders) {
    render::Technique technique{{"terrain/ground.vert", "terrain/ground.frag"},
                                {"PALETTE_SIZE " + std::to_string(paletteSize)}};
    if (composite) technique.defines.emplace_back("COMPOSITE");
    if (borders) technique.defines.emplace_back("BORDERS");
    return technique;
}

}  // namespace

Renderer::Renderer(render::Techniques& techniques, std::shared_ptr<const LayerArrays> layers, const Options& options)
    : options_(options),
      layers_(std::move(layers)),
      realLayers_(techniques.make(techniqueFor(false, options.borders))),
      composite_(techniques.make(techniqueFor(true, options.borders))) {}

void Renderer::draw(render::Gl& gl, const Patches& patches, const render::Viewpoint& viewpoint,
                    const render::Texture& noise) {
    for (const bool composite : {false, true}) {
        // Both are applied even when unused, so that neither is compiled in mid-flight.
        if (!gl.apply(composite ? *composite_ : *realLayers_) || patches.patches.empty()) continue;
        if (!composite) gl.streamStorage(rimBinding, render::bytesOf(patches.rims));
        gl.bind(LayerColors, layers_->colors);
        gl.bind(LayerNormals, layers_->normals.name ? layers_->normals : layers_->colors);
        gl.bind(Noise, noise);
        for (const Patch& patch : patches.patches) {
            if (patch.chunk->isComposite == composite) drawPatch(gl, patch, viewpoint);
        }
    }
}

const Renderer::Grid& Renderer::gridOf(render::Gl& gl, int intervals) {
    Grid& grid = grids_[intervals];
    if (grid.array.name) return grid;
    std::vector<std::uint32_t> indices;
    for (int block = 0; block < blocksAcross * blocksAcross; ++block) {
        addBlock(indices, intervals, block);
        grid.blockStarts[block + 1] = indices.size();
    }
    grid.array = gl.makeVertexArray({});
    grid.indices = gl.makeBuffer(render::bytesOf(indices));
    gl.bindIndices(grid.indices);
    return grid;
}

void Renderer::drawPatch(render::Gl& gl, const Patch& patch, const render::Viewpoint& viewpoint) {
    const Chunk& chunk = *patch.chunk;
    const core::Rect area = chunk.tile.area(options_.cellSize);
    const double crowns = chunk.canopyRadius > 0 ? 1 / (crownsAcross * chunk.canopyRadius) : 0;
    const std::array<osg::Vec4f, 5> uniforms{
        osg::Vec4d(area.min.x() - viewpoint.eye.x(), area.min.y() - viewpoint.eye.y(), area.size().x(), patch.morph),
        osg::Vec4d(patch.firstColumn, patch.firstRow, patch.stride, patch.intervals),
        osg::Vec4d(1.0 / (chunk.mesh.side - 1), chunk.surfaceSide, chunk.colorSide,
                   static_cast<double>(patch.firstRim)),
        osg::Vec4d(std::fmod(area.min.x() * crowns, 1), std::fmod(area.min.y() * crowns, 1), crowns,
                   1 / std::max(1.0, chunk.canopyRadius * options_.canopyReach)),
        osg::Vec4d(static_cast<double>(chunk.palette.size()), patch.rimGap, 0, 0)};
    gl.setUniform(patchLocation, uniforms);
    gl.setUniform(paletteLocation, chunk.palette);
    gl.bind(Heights, chunk.gpu.heights);
    gl.bind(Surface, chunk.gpu.surface);
    gl.bind(Color, chunk.gpu.color);
    gl.bind(Canopy, chunk.gpu.canopy);

    const Grid& grid = gridOf(gl, patch.intervals);
    gl.bind(grid.array);
    std::array<render::IndexRange, 8> runs{};
    std::size_t count = 0;
    // A grid with fewer intervals than blocks is all or nothing.
    for (unsigned left = patch.intervals < blocksAcross ? 0xffff : patch.blocks; left != 0;) {
        const int first = std::countr_zero(left);
        const int end = first + std::countr_one(left >> first);
        runs[count++] = {grid.blockStarts[first], grid.blockStarts[end] - grid.blockStarts[first]};
        left &= ~0U << end;
    }
    gl.drawIndexed({runs.data(), count});
}

}  // namespace farshore::terrain
