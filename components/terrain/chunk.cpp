#include "components/terrain/chunk.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "components/terrain/holes.hpp"
#include "components/world/answers.hpp"

namespace farshore::terrain {
namespace {

void checkLayers(const world::Ground& ground, const world::WorldInfo& world) {
    const auto isKnown = [&](const world::LayerWeights& layer) { return layer.layer < world.layers.size(); };
    if (ground.layers.empty() || !std::ranges::all_of(ground.layers, isKnown)) {
        throw std::runtime_error("the source's ground has no layer, or an unknown one");
    }
}

std::size_t heightBytes(int side) {
    return sizeof(osg::Vec2f) * side * side;
}

std::size_t mapBytes(const Detail& detail) {
    const std::size_t map = core::mipmappedBytes(detail.mapSide);
    return map + (detail.compositeSide > 0 ? core::mipmappedBytes(detail.compositeSide) : 3 * map);
}

/// What the maps round one moving eye come to, of at most three quarters of the memory budget.
std::size_t expectedMapBytes(const settings::Settings& settings, const world::WorldInfo& world) {
    constexpr double headroom = 1.5;  // For what lies ahead of a fast one.
    const settings::Terrain& terrain = settings.terrain;
    const double reach = terrain.distantTerrain ? settings.camera.viewingDistance / world.cellSize : 2;
    double bytes = 0;
    for (int level = terrain.distantTerrain ? finestLevel : -1; level <= std::min(26.0, std::log2(reach)); ++level) {
        const double across = std::min(3 + 4 * terrain.lodFactor, 1 + 2 * std::ldexp(reach, -level));
        bytes += across * across * static_cast<double>(mapBytes(detailOf(level, terrain)));
    }
    return static_cast<std::size_t>(std::min(headroom * bytes, 0.75 * settings.paging.memoryBudget * (1 << 20)));
}

}  // namespace

void Chunk::upload(render::Gl& gl) {
    if (!waitsToBeSeen_) static_cast<void>(row(gl));
}

const PatchRow& Chunk::row(render::Gl& gl) const {
    if (!ranges_.empty()) return row_;
    const auto place = [&](const core::Mipmaps& map) {
        render::Atlas::Slot slot = store_->maps.add(gl, map);
        ranges_.push_back(std::move(slot.range));
        return slot.place;
    };
    const auto start = [&](render::Arena::Range range) {
        return static_cast<std::int32_t>(*ranges_.emplace_back(std::move(range)));
    };
    row_.surfaceMap = place(maps_.surface);
    row_.colorMap = place(maps_.color);
    row_.canopyMap = place(maps_.canopy);
    row_.layerCount = static_cast<std::int32_t>(palette_.size());
    row_.weightMaps = static_cast<std::int32_t>(maps_.weights.size());
    for (const core::Mipmaps& map : maps_.weights) palette_.push_back(place(map));
    row_.firstLayer = start(store_->palettes.insert(gl, std::exchange(palette_, {})));
    row_.firstHeight = start(store_->heights.insert(gl, mesh.heights));
    row_.side = mesh.side;
    if (holes) holeRange_ = store_->holes.insert(gl, std::exchange(holeMask_, {}));
    maps_ = {};
    return row_;
}

Chunk::HeightsOnGpu Chunk::shadowHeights(render::Gl& gl) const {
    if (!waitsToBeSeen_) return {row(gl).firstHeight, mesh.side};
    const int stride = std::max((mesh.side - 1) / world::cellIntervals, 1);
    if (!thinnedHeights_) {
        std::vector<osg::Vec2f> heights;
        for (int y = 0; y < mesh.side; y += stride) {
            for (int x = 0; x < mesh.side; x += stride) heights.push_back(mesh.heights[y * mesh.side + x]);
        }
        thinnedHeights_ = store_->heights.insert(gl, heights);
    }
    return {static_cast<std::int32_t>(*thinnedHeights_), (mesh.side - 1) / stride + 1};
}

ChunkBuilder::ChunkBuilder(const world::WorldSource& source, const settings::Settings& settings, bool reference)
    : source_(source),
      settings_(settings.terrain),
      reference_(reference),
      roomBytes_(expectedMapBytes(settings, source.info())),
      layers_(source, settings.general.anisotropy),
      store_(new Store{{settings_.compositeMapResolution, settings.general.anisotropy, roomBytes_}}) {}

std::shared_ptr<render::Resource> ChunkBuilder::build(const core::Tile& tile) const {
    const world::WorldInfo& world = source_.info();
    const core::Rect area = tile.area(world.cellSize);
    const Detail detail = detailOf(tile.level, settings_, reference_);

    const int side = samplesFor(detail.intervals);
    const core::Grid vertices{area.min, area.size().x() / (side - 1), side};
    const std::vector<float> heights = world::heightsIn(source_, vertices);
    const world::Ground ground = world::groundIn(source_, groundGrid(area, detail));
    checkLayers(ground, world);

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

    const Maps& maps = chunk->maps_ = makeMaps(ground, area, detail, world, layers_);
    for (const world::LayerId id : maps.palette) {
        const std::shared_ptr<Layer>& layer = layers_.get(id);
        const double repeats = 1 / world.layers[id].tileSize;
        chunk->palette_.emplace_back(std::fmod(area.min.x() * repeats, 1), std::fmod(area.min.y() * repeats, 1),
                                     layer->hasNormalMap ? repeats : -repeats, id);
        chunk->needs.push_back(layer);
    }
    if (std::optional<Holes> holes = holesOf(source_, tile)) {
        chunk->holes = holes->bounds;
        chunk->holeMask_ = std::move(holes->mask);
    }
    chunk->canopyRadius = ground.canopyRadius;
    chunk->store_ = store_;
    chunk->waitsToBeSeen_ = reference_;

    chunk->keptBytes = heightBytes(side);
    chunk->bytes =
        heightBytes(side) + core::byteSize(maps.surface) + core::byteSize(maps.color) + core::byteSize(maps.canopy);
    for (const core::Mipmaps& map : maps.weights) chunk->bytes += core::byteSize(map);
    chunk->bytes += render::bytesOf(chunk->holeMask_).size();
    return chunk;
}

std::size_t ChunkBuilder::estimateBytes(const core::Tile& tile) const {
    const Detail detail = detailOf(tile.level, settings_, reference_);
    return 2 * heightBytes(samplesFor(detail.intervals)) + mapBytes(detail);
}

}  // namespace farshore::terrain
