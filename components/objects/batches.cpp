#include "components/objects/batches.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "components/core/random.hpp"
#include "components/objects/heuristics.hpp"
#include "components/terrain/detail.hpp"

namespace farshore::objects {
namespace {

/// The GPU runs instances of a mesh this small with most of its lanes idle, so they are merged,
constexpr std::size_t tinyTriangles = 12;
/// unless that would take more memory than this for one model.
constexpr std::size_t mostMergedVertices = 1 << 14;

/// The chunk's objects of one model.
struct Kind {
    std::shared_ptr<const world::Model> model;
    std::vector<const world::Object*> objects;
    MergeEstimate estimate{};
};

/// A model's far levels are alternatives to its near one, and not more draws.
bool isNearest(const world::Part& part) {
    return part.nearest <= 0;
}

std::map<world::ModelId, Kind> sortIntoKinds(const std::vector<world::Object>& objects,
                                             const world::WorldSource& source, double cells,
                                             const settings::Terrain& settings) {
    std::map<world::ModelId, Kind> kinds;
    for (const world::Object& object : objects) kinds[object.model].objects.push_back(&object);

    std::map<const world::Material*, std::size_t> draws;
    for (auto& [id, kind] : kinds) {
        kind.model = source.readModel(id);
        for (const world::Part& part : kind.model->parts) {
            if (isNearest(part)) draws[part.material.get()] += kind.objects.size();
        }
    }
    std::erase_if(kinds, [](const auto& entry) { return entry.second.model->parts.empty(); });

    for (auto& [id, kind] : kinds) {
        std::size_t vertices = 0;
        std::size_t shared = 0;
        std::set<const world::Material*> materials;
        for (const world::Part& part : kind.model->parts) {
            if (!isNearest(part)) continue;
            vertices += part.vertices.size();
            if (materials.insert(part.material.get()).second) shared += draws[part.material.get()];
        }
        const double mean = materials.empty() ? 1 : static_cast<double>(shared) / static_cast<double>(materials.size());
        kind.estimate = estimateMerge(vertices, cells, mean, settings);
    }
    return kinds;
}

bool isTiny(const Kind& kind) {
    std::size_t indices = 0;
    for (const world::Part& part : kind.model->parts) {
        if (!isNearest(part) || std::isfinite(part.furthest)) return false;
        indices += part.indices.size();
    }
    return indices <= 3 * tinyTriangles && indices * kind.objects.size() <= mostMergedVertices;
}

/// Bright, and the same in every run.
Tint debugColor(const core::Tile& tile, world::ModelId model) {
    core::Random random(core::hash(tile.x, tile.y, core::hash(model) + tile.level));
    const float hue = random.between(0, 6.2832F);
    const auto channel = [hue](float phase) { return core::toByte(0.55F + 0.45F * std::cos(hue + phase)); };
    return {channel(0), channel(2.0944F), channel(4.1888F), 255};
}

/// Gathers one chunk's batches, a kind at a time.
class Gatherer {
public:
    Gatherer(Batches& batches, const osg::Vec2d& corner) : batches_(batches), origin_(corner, 0) {}

    struct Treatment {
        double minSize;
        bool merge;
        std::optional<Tint> tint;
    };

    void add(const Kind& kind, const std::shared_ptr<PreparedModel>& prepared, const Treatment& treatment) {
        batches_.needs.push_back(prepared);
        const osg::BoundingSpheref& bound = kind.model->bound;
        for (const world::Object* object : kind.objects) {
            const float radius = bound.radius() * object->scale;
            const auto range = static_cast<float>(std::min(radius / treatment.minSize, 1e30));
            batches_.longestRange = std::max(batches_.longestRange, range);
            batches_.bounds.expandBy(
                osg::BoundingSphered(object->position + object->rotation * bound.center() * object->scale, radius));
            batches_.bounds.expandBy(object->position);
            batches_.sightings.push_back({object->position - origin_, range});

            const core::Rgba& team = object->teamColor;
            const Tint tint = treatment.tint.value_or(Tint{team.r, team.g, team.b, 0});
            if (treatment.merge) {
                merge(*object, *prepared, range, tint);
            } else {
                const auto snorm = [&](int i) { return static_cast<std::int16_t>(object->rotation[i] * 32767); };
                batches_.staged.instances.push_back({object->position - origin_,
                                                     object->scale,
                                                     {snorm(0), snorm(1), snorm(2), snorm(3)},
                                                     range,
                                                     prepared->row,
                                                     tint});
            }
        }
        if (treatment.merge) return;
        for (const auto& finish : prepared->finishes) instanced_.insert(finish.get());
    }

    void finish() {
        std::vector<MergedVertex>& all = batches_.staged.vertices;
        for (const auto& [finish, vertices] : merged_) {
            batches_.merged.push_back({finish, all.size(), vertices.size()});
            all.insert(all.end(), vertices.begin(), vertices.end());
        }
        batches_.instancedFinishes.assign(instanced_.begin(), instanced_.end());
        batches_.instanceCount = batches_.staged.instances.size();
        batches_.bytes = render::bytesOf(all).size() + render::bytesOf(batches_.staged.instances).size();
        batches_.keptBytes = render::bytesOf(batches_.sightings).size();
    }

private:
    void merge(const world::Object& object, const PreparedModel& prepared, float range, Tint tint) {
        const osg::Vec3f anchor = object.position - origin_;
        for (std::size_t i = 0; i < prepared.model->parts.size(); ++i) {
            const world::Part& part = prepared.model->parts[i];
            std::vector<MergedVertex>& vertices = mergedWith(prepared.finishes[i].get());
            for (const std::uint32_t index : part.indices) {
                world::Vertex vertex = part.vertices[index];
                vertex.position = anchor + object.rotation * vertex.position * object.scale;
                vertex.normal = object.rotation * vertex.normal;
                vertices.push_back({pack(vertex, part.material->color), anchor, range, tint});
            }
        }
    }

    std::vector<MergedVertex>& mergedWith(const Finish* finish) {
        const auto found = std::ranges::find(merged_, finish, [](const auto& entry) { return entry.first; });
        return (found != merged_.end() ? *found : merged_.emplace_back(finish, 0)).second;
    }

    Batches& batches_;
    osg::Vec3d origin_;
    std::vector<std::pair<const Finish*, std::vector<MergedVertex>>> merged_;
    std::set<const Finish*> instanced_;
};

/// A radius that no object in the area reaches. A source says quickly that there is more than nothing.
float radiusAboveAll(const world::WorldSource& source, world::ObjectQuery query) {
    query.limit = 0;
    query.minRadius = std::max(query.minRadius, 0.01F);
    while (query.minRadius < 1e9F && !source.readObjects(query)) query.minRadius *= 1.25F;
    return query.minRadius;
}

}  // namespace

void Batches::upload(render::Gl& gl) {
    if (instanceCount > 0) {
        gpu.instances = store->instanceRanges.allocate(instanceCount);
        store->instances.write(gl, *gpu.instances, staged.instances);
    }
    if (!merged.empty()) gpu.mergedVertices = gl.makeBuffer(render::bytesOf(staged.vertices));
    staged = {};
}

BatchBuilder::BatchBuilder(const world::WorldSource& source, const ModelLibrary& models,
                           const settings::Terrain& settings, bool batching)
    : source_(source), models_(models), settings_(settings), batching_(batching) {}

std::shared_ptr<render::Resource> BatchBuilder::build(const core::Tile& tile) const {
    const core::Rect area = tile.area(source_.info().cellSize);
    // A chunk is never nearer than its size x `lod factor`, but one that fits in the active grid must hold everything.
    const double minRadius = tile.level <= 1 ? 0 : area.size().x() * settings_.lodFactor * leastMinSize(settings_);
    world::ObjectQuery query{area, static_cast<float>(minRadius)};
    if (tile.level > terrain::finestLevel) query.limit = maxObjects;

    auto batches = std::make_shared<Batches>();
    batches->tile = tile;
    batches->store = models_.store();
    const std::optional<std::vector<world::Object>> objects = source_.readObjects(query);
    if (!objects) {
        batches->crowdedRadius = radiusAboveAll(source_, query);
        return batches;
    }

    const std::map<world::ModelId, Kind> kinds = sortIntoKinds(*objects, source_, tile.cells(), settings_);
    batches->sightings.reserve(objects->size());
    Gatherer gatherer(*batches, area.min);
    for (const bool batched : {true, false}) {
        for (const auto& [id, kind] : kinds) {
            if ((batching_ && kind.estimate.isWorthBatching()) != batched) continue;
            gatherer.add(kind, models_.get(id),
                         {minSize(kind.estimate, settings_), batched && isTiny(kind),
                          batched && settings_.debugChunks ? std::optional(debugColor(tile, id)) : std::nullopt});
        }
        if (batched) batches->batchedCount = batches->sightings.size();
    }
    gatherer.finish();
    return batches;
}

std::size_t BatchBuilder::estimateBytes(const core::Tile&) const {
    return 128 << 10;
}

}  // namespace farshore::objects
