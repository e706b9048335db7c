#include "components/terrain/chunk.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace farshore::terrain {
namespace {

/// A game may bring its own source, and a wrong answer from it must not become a wild read.
void check(const std::vector<float>& heights, const core::Grid& grid) {
    const auto isSound = [](float height) { return std::abs(height) < 1e9F; };
    if (heights.size() != grid.count() || !std::ranges::all_of(heights, isSound)) {
        throw std::runtime_error("the source did not give one finite height for each point");
    }
}

void check(const world::Ground& ground, const core::Grid& grid, const world::WorldInfo& world) {
    check(ground.heights, grid);
    const auto fits = [&](const auto& optional) { return optional.empty() || optional.size() == grid.count(); };
    const auto isSound = [&](const world::LayerWeights& layer) {
        return layer.layer < world.layers.size() && layer.weights.size() == grid.count();
    };
    if (ground.layers.empty() || !std::ranges::all_of(ground.layers, isSound) || !fits(ground.normals) ||
        !fits(ground.tint) || !fits(ground.canopy)) {
        throw std::runtime_error("the source's ground has no layer, an unknown layer or a map of the wrong size");
    }
}

std::size_t heightBytes(int side) {
    return sizeof(osg::Vec2f) * side * side;
}

}  // namespace

void Chunk::upload(render::Gl& gl) {
    const render::TextureShape shape{.anisotropy = anisotropy};
    gpu.heights = gl.makeFloatPairs(mesh.side, render::bytesOf(mesh.heights));
    gpu.surface = gl.makeTexture(maps.surface, shape);
    gpu.color = isComposite ? gl.makeTexture(maps.composite, shape) : gl.makeTexture(maps.splat, {});
    gpu.canopy = gl.makeTexture(maps.canopy, {});
    maps = {};
}

ChunkBuilder::ChunkBuilder(const world::WorldSource& source, const settings::Settings& settings, bool reference)
    : source_(source),
      settings_(settings.terrain),
      anisotropy_(settings.general.anisotropy),
      reference_(reference),
      layers_(source, anisotropy_) {}

std::shared_ptr<render::Resource> ChunkBuilder::build(const core::Tile& tile) const {
    const world::WorldInfo& world = source_.info();
    const core::Rect area = tile.area(world.cellSize);
    const Detail detail = detailOf(tile.level, settings_, reference_);

    const int side = samplesFor(detail.intervals);
    const core::Grid vertices{area.min, area.size().x() / (side - 1), side};
    const std::vector<float> heights = source_.readHeights(vertices);
    check(heights, vertices);
    const world::Ground ground = source_.readGround(groundGrid(area, detail));
    check(ground, groundGrid(area, detail), world);

    auto chunk = std::make_shared<Chunk>();
    chunk->tile = tile;
    chunk->mesh = makeMesh(heights, detail.intervals, detailOf(tile.level + 1, settings_, reference_).intervals / 2,
                           world.seaLevel);
    chunk->relief = reliefOf(chunk->mesh, area.size().x());
    // The finer samples bring the bounds nearer to those of the children.
    for (const float height : ground.heights) {
        chunk->mesh.lowest = std::min(chunk->mesh.lowest, height);
        chunk->mesh.highest = std::max(chunk->mesh.highest, height);
    }

    const Maps& maps = chunk->maps = makeMaps(ground, area, detail, world, layers_);
    for (const world::LayerId id : maps.palette) {
        const std::shared_ptr<Layer>& layer = layers_.get(id);
        const double repeats = 1 / world.layers[id].tileSize;
        chunk->palette.emplace_back(std::fmod(area.min.x() * repeats, 1), std::fmod(area.min.y() * repeats, 1),
                                    layer->hasNormalMap ? repeats : -repeats, id);
        chunk->needs.push_back(layer);
    }
    chunk->isComposite = !maps.composite.empty();
    chunk->surfaceSide = maps.surface.front().width;
    chunk->colorSide = chunk->isComposite ? maps.composite.front().width : detail.mapSide;
    chunk->canopyRadius = ground.canopyRadius;
    chunk->anisotropy = anisotropy_;

    chunk->keptBytes = heightBytes(side);
    chunk->bytes =
        heightBytes(side) + core::byteSize(maps.surface) + core::byteSize(maps.composite) + core::byteSize(maps.canopy);
    for (const core::Mipmaps& slice : maps.splat) chunk->bytes += core::byteSize(slice);
    return chunk;
}

std::size_t ChunkBuilder::estimateBytes(const core::Tile& tile) const {
    const Detail detail = detailOf(tile.level, settings_, reference_);
    const std::size_t map = core::mipmappedBytes(detail.mapSide);
    return 2 * heightBytes(samplesFor(detail.intervals)) + map +
           (detail.compositeSide > 0 ? core::mipmappedBytes(detail.compositeSide) : 3 * map);
}

}  // namespace farshore::terrain
