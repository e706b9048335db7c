#include "components/objects/batchbuilder.hpp"

#include <cmath>
#include <map>
#include <set>

#include "components/core/random.hpp"
#include "components/objects/heuristics.hpp"
#include "components/terrain/detail.hpp"

namespace farshore::objects {
namespace {

/// One for each kind. A model's far levels are alternatives to its near one, and not more draws.
std::vector<MergeEstimate> estimate(const std::vector<Kind>& kinds, double cells, const settings::Terrain& settings) {
    std::map<const world::Material*, std::size_t> draws;
    for (const Kind& kind : kinds) {
        for (const world::Part* part : kind.prepared->model->nearestParts()) {
            draws[part->material.get()] += kind.objects.size();
        }
    }

    std::vector<MergeEstimate> estimates;
    for (const Kind& kind : kinds) {
        std::size_t vertices = 0;
        std::size_t shared = 0;
        std::set<const world::Material*> materials;
        for (const world::Part* part : kind.prepared->model->nearestParts()) {
            vertices += part->vertices.size();
            if (materials.insert(part->material.get()).second) shared += draws[part->material.get()];
        }
        const double mean = materials.empty() ? 1 : static_cast<double>(shared) / static_cast<double>(materials.size());
        estimates.push_back(estimateMerge(vertices, cells, mean, settings));
    }
    return estimates;
}

/// Bright, and the same in every run.
Tint debugColor(const core::Tile& tile, world::ModelId model) {
    core::Random random(core::hash(tile.x, tile.y, core::hash(model) + tile.level));
    const float hue = random.between(0, 6.2832F);
    const auto channel = [hue](float phase) { return core::toByte(0.55F + 0.45F * std::cos(hue + phase)); };
    return {channel(0), channel(2.0944F), channel(4.1888F), 255};
}

/// A radius that no object in the area reaches. A source says quickly that there is more than nothing.
float radiusAboveAll(const world::WorldSource& source, world::ObjectQuery query) {
    query.limit = 0;
    query.minRadius = std::max(query.minRadius, 0.01F);
    while (query.minRadius < 1e9F && !source.readObjects(query)) query.minRadius *= 1.25F;
    return query.minRadius;
}

}  // namespace

BatchBuilder::BatchBuilder(const world::WorldSource& source, const ModelLibrary& models,
                           const settings::Terrain& settings, bool batching)
    : source_(source), models_(models), settings_(settings), batching_(batching) {}

std::shared_ptr<render::Resource> BatchBuilder::build(const core::Tile& tile) const {
    const core::Rect area = tile.area(source_.info().cellSize);
    // A chunk is never nearer than its size x `lod factor`, but one that fits in the active grid must hold everything.
    const double minRadius = tile.level <= 1 ? 0 : area.size().x() * settings_.lodFactor * leastMinSize(settings_);
    world::ObjectQuery query{area, static_cast<float>(minRadius)};
    if (tile.level > terrain::finestLevel) query.limit = maxObjects;

    Gatherer gatherer(tile, source_.info().cellSize, models_);
    const std::optional<std::vector<world::Object>> objects = source_.readObjects(query);
    if (!objects) {
        std::shared_ptr<Batches> empty = std::move(gatherer).finish();
        empty->crowdedRadius = radiusAboveAll(source_, query);
        return empty;
    }

    const std::vector<Kind> kinds = sortIntoKinds(*objects, models_);
    const std::vector<MergeEstimate> estimates = estimate(kinds, tile.cells(), settings_);
    for (const bool batched : {true, false}) {
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            if ((batching_ && estimates[i].isWorthBatching()) != batched) continue;
            Gatherer::Treatment treatment{.minSize = minSize(estimates[i], settings_), .isBatched = batched};
            if (batched && settings_.debugChunks) treatment.tint = debugColor(tile, kinds[i].objects.front()->model);
            gatherer.add(kinds[i], treatment);
        }
    }
    return std::move(gatherer).finish();
}

std::size_t BatchBuilder::estimateBytes(const core::Tile&) const {
    return 128 << 10;
}

}  // namespace farshore::objects
