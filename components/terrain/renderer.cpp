#include "components/terrain/renderer.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "components/world/onmap.hpp"

namespace farshore::terrain {
namespace {

// As in files/shaders/terrain.
enum Unit { LayerColors = 4, LayerNormals };
enum Binding { Rows, Heights, Palettes, Rims, Commands, HoleMasks, FirstMasks };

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

}  // namespace

Renderer::Renderer(render::Techniques& techniques, const std::vector<std::string>& defines,
                   std::shared_ptr<const LayerArrays> layers, std::shared_ptr<Store> store, const Options& options)
    : options_(options), layers_(std::move(layers)), store_(std::move(store)) {
    render::Technique technique{{"terrain/ground.vert", "terrain/ground.frag"}, defines};
    technique_ = techniques.make(technique);
    technique.defines.emplace_back("DISCARDS");
    inMirror_ = techniques.make(technique);
    technique.defines.emplace_back("HOLES");
    withHoles_ = techniques.make(technique);
}

void Renderer::draw(render::Gl& gl, const Patches& patches, const render::Viewpoint& viewpoint,
                    render::Target& target) {
    rows_.clear();
    commands_.clear();
    const bool isLinked = gl.apply(viewpoint.mirror ? *inMirror_ : *technique_);
    target.begin(gl);
    if (!isLinked || patches.patches.empty()) return;
    for (const Patch& patch : patches.patches) {
        const Grid& grid = gridOf(gl, patch.intervals);
        if (!patch.chunk->holes) addCommands(patch, grid, static_cast<std::uint32_t>(rows_.size()));
        rows_.push_back(rowOf(gl, patch, viewpoint));
    }

    const render::Buffer rows = gl.streamStorage(Rows, render::bytesOf(rows_));
    bindMeshes(gl, rows);
    gl.streamStorage(Rims, render::bytesOf(patches.rims));
    if (!commands_.empty())
        gl.drawIndirect(gl.streamStorage(Commands, render::bytesOf(commands_)), 0, commands_.size());
    drawWithHoles(gl, patches, rows);
}

void Renderer::bindMeshes(render::Gl& gl, const render::Buffer& rows) {
    if (!array_.name) {
        using render::Attribute;
        array_ = gl.makeVertexArray(std::array<Attribute, 4>{{{4, Attribute::Float, offsetof(PatchRow, corner), 1},
                                                              {4, Attribute::Int, offsetof(PatchRow, firstColumn), 1},
                                                              {4, Attribute::Int, offsetof(PatchRow, firstHeight), 1},
                                                              {1, Attribute::Float, offsetof(PatchRow, rimGap), 1}}});
    }
    gl.bind(array_);
    gl.bindVertices(1, rows, sizeof(PatchRow));
    gl.bindIndices(indices_.buffer());
    gl.bindStorage(Heights, store_->heights.buffer());
}

void Renderer::drawWithHoles(render::Gl& gl, const Patches& patches, const render::Buffer& rows) {
    commands_.clear();
    std::vector<std::int32_t> masks;
    for (std::uint32_t i = 0; i < patches.patches.size(); ++i) {
        const Patch& patch = patches.patches[i];
        if (!patch.chunk->holes) continue;
        addCommands(patch, gridOf(gl, patch.intervals), i);
        masks.resize(i + 1, patch.chunk->holeMask());
    }
    if (commands_.empty() || !gl.apply(*withHoles_)) return;
    bindMeshes(gl, rows);
    gl.bindStorage(HoleMasks, store_->holes.buffer());
    gl.streamStorage(FirstMasks, render::bytesOf(masks));
    gl.drawIndirect(gl.streamStorage(Commands, render::bytesOf(commands_)), 0, commands_.size());
}

void Renderer::bindForPainting(render::Gl& gl) const {
    if (rows_.empty()) return;
    gl.streamStorage(Rows, render::bytesOf(rows_));
    gl.bindStorage(Heights, store_->heights.buffer());
    gl.bindStorage(Palettes, store_->palettes.buffer());
    store_->maps.bind(gl);
    gl.bind(LayerColors, layers_->colors);
    gl.bind(LayerNormals, layers_->normals.name ? layers_->normals : layers_->colors);
}

const Renderer::Grid& Renderer::gridOf(render::Gl& gl, int intervals) {
    Grid& grid = grids_.at(std::countr_zero<unsigned>(intervals));
    if (grid.back() != 0) return grid;
    std::vector<std::uint32_t> indices;
    for (int block = 0; block < blocksAcross * blocksAcross; ++block) {
        addBlock(indices, intervals, block);
        grid[block + 1] = static_cast<std::uint32_t>(indices.size());
    }
    const std::uint32_t first = indices_.append(gl, indices);
    for (std::uint32_t& start : grid) start += first;
    return grid;
}

PatchRow Renderer::rowOf(render::Gl& gl, const Patch& patch, const render::Viewpoint& viewpoint) const {
    const Chunk& chunk = *patch.chunk;
    const core::Rect area = chunk.tile.area(options_.cellSize);
    const double crowns = chunk.canopyRadius > 0 ? 1 / (crownsAcross * chunk.canopyRadius) : 0;
    const auto fraction = [](double value) { return value - std::floor(value); };

    PatchRow row = chunk.row(gl);
    row.crowns = osg::Vec3d(fraction(area.min.x() * crowns), fraction(area.min.y() * crowns), crowns);
    row.perCanopyReach = static_cast<float>(1 / std::max(1.0, chunk.canopyRadius * options_.canopyReach));
    row.rimGap = patch.rimGap;
    row.corner = area.min - world::onMap(viewpoint.eye);
    row.size = static_cast<float>(area.size().x());
    row.morph = patch.morph;
    row.firstColumn = patch.firstColumn;
    row.firstRow = patch.firstRow;
    row.stride = patch.stride;
    row.intervals = patch.intervals;
    row.firstRim = static_cast<std::int32_t>(patch.firstRim);
    row.index = static_cast<std::int32_t>(rows_.size());
    return row;
}

/// One for each run of blocks that show. A grid with fewer intervals than blocks is all or nothing.
void Renderer::addCommands(const Patch& patch, const Grid& grid, std::uint32_t index) {
    for (unsigned left = patch.intervals < blocksAcross ? 0xffff : patch.blocks; left != 0;) {
        const int first = std::countr_zero(left);
        const int end = first + std::countr_one(left >> first);
        commands_.push_back({.indexCount = grid[end] - grid[first],
                             .instanceCount = 1,
                             .firstIndex = grid[first],
                             .firstInstance = index});
        left &= ~0U << end;
    }
}

}  // namespace farshore::terrain
