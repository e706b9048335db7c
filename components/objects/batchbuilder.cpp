#include "components/objects/batchbuilder.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>
#include <unordered_map>

#include "components/objects/heuristics.hpp"
#include "components/terrain/detail.hpp"

namespace farshore::objects {
namespace {

/// What the heuristics need of some kinds' models. A model's far levels are alternatives to its near one, and not more
/// draws.
class Estimator {
public:
    Estimator(const std::vector<Kind>& kinds, const settings::Terrain& settings) : kinds_(kinds), settings_(settings) {
        for (const Kind& kind : kinds) {
            Needs& needs = needs_.emplace_back();
            for (const world::Part* part : kind.prepared->model->nearestParts()) {
                needs.vertices += part->vertices.size();
                ++needs.drawsByMaterial[materials_.try_emplace(part->material.get(), materials_.size()).first->second];
            }
        }
    }

    /// One for each kind, in a chunk of the objects that pass `isIn`.
    [[nodiscard]] std::vector<MergeEstimate> estimate(const auto& isIn, double cells) const {
        std::vector<std::size_t> draws(materials_.size());
        for (const auto& [kind, needs] : std::views::zip(kinds_, needs_)) {
            const std::size_t count = std::ranges::count_if(kind.objects, isIn);
            for (const auto& [material, each] : needs.drawsByMaterial) draws[material] += each * count;
        }
        std::vector<MergeEstimate> estimates;
        for (const auto& [vertices, materials] : needs_) {
            std::size_t shared = 0;
            for (const auto& [material, each] : materials) shared += draws[material];
            const double mean =
                materials.empty() ? 1 : static_cast<double>(shared) / static_cast<double>(materials.size());
            estimates.push_back(estimateMerge(vertices, cells, mean, settings_));
        }
        return estimates;
    }

private:
    struct Needs {
        std::size_t vertices = 0;
        std::map<std::size_t, std::size_t> drawsByMaterial;
    };

    const std::vector<Kind>& kinds_;
    const settings::Terrain& settings_;
    std::vector<Needs> needs_;
    std::unordered_map<const world::Material*, std::size_t> materials_;  ///< Numbered from 0.
};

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
    const std::vector<Gatherer::Treatment> treatments = treatmentsOf(kinds, tile, gatherer);
    for (const bool batched : {true, false}) {
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            if (treatments[i].isBatched == batched) gatherer.add(kinds[i], treatments[i]);
        }
    }
    return std::move(gatherer).finish();
}

std::vector<Gatherer::Treatment> BatchBuilder::treatmentsOf(const std::vector<Kind>& kinds, const core::Tile& tile,
                                                            const Gatherer& gatherer) const {
    const Estimator estimator(kinds, settings_);
    const std::vector<MergeEstimate> estimates = estimator.estimate(std::identity(), tile.cells());
    std::vector<Gatherer::Treatment> treatments;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        const bool batched = batching_ && estimates[i].isWorthBatching();
        treatments.push_back(
            {.minSize = minSize(estimates[i], settings_), .isBatched = batched, .estimate = estimates[i]});
    }
    for (std::size_t quarter = 0; quarter < 4 && tile.level > terrain::finestLevel; ++quarter) {
        const auto isIn = [&](const world::Object* object) { return gatherer.quarterOf(*object) == quarter; };
        const std::vector<MergeEstimate> split = estimator.estimate(isIn, tile.cells() / 2);
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            const double ratio = treatments[i].minSize / minSize(split[i], settings_);
            treatments[i].onceSplit[quarter] = static_cast<float>(std::clamp(ratio, 1e-3, 1e3));  // Fits a half float.
        }
    }
    return treatments;
}

std::size_t BatchBuilder::estimateBytes(const core::Tile&) const {
    return 128 << 10;
}

}  // namespace farshore::objects
