#include "components/objects/batches.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <meshoptimizer.h>

#include "components/core/random.hpp"

namespace farshore::objects {
namespace {

/// The GPU runs instances of a mesh this small with most of its lanes idle, so they are merged,
constexpr std::size_t tinyTriangles = 12;
/// unless that would take more memory than this for one model.
constexpr std::size_t mostMergedVertices = 1 << 14;

bool isWorthMerging(const Kind& kind) {
    std::size_t indices = 0;
    for (const world::Part& part : kind.prepared->model->parts) {
        if (part.nearest > 0 || std::isfinite(part.furthest)) return false;
        indices += part.indices.size();
    }
    return indices <= 3 * tinyTriangles && indices * kind.objects.size() <= mostMergedVertices &&
           std::ranges::none_of(kind.objects, [](const world::Object* object) { return object->sway > 0; });
}

}  // namespace

void Batches::upload(render::Gl& gl) {
    if (instanceCount > 0) gpu.instances = store->instances.insert(gl, staged.instances);
    if (!merged.empty()) gpu.mergedVertices = gl.makeBuffer(render::bytesOf(staged.vertices));
    staged = {};
}

std::vector<Kind> sortIntoKinds(const std::vector<world::Object>& objects, const ModelLibrary& models) {
    std::map<world::ModelId, std::vector<const world::Object*>> byModel;
    for (const world::Object& object : objects) byModel[object.model].push_back(&object);
    std::vector<Kind> kinds;
    for (auto& [id, ofModel] : byModel) kinds.push_back({nullptr, std::move(ofModel)});

    // Neighbouring chunks need the same models. Each starts on another, or all their workers would wait for one.
    const std::size_t first = objects.empty() ? 0 : core::hash(objects.front().id) >> 32;
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        Kind& kind = kinds[(first + i) % kinds.size()];
        kind.prepared = models.get(kind.objects.front()->model);
    }
    std::erase_if(kinds, [](const Kind& kind) {
        return kind.prepared->model->parts.empty() && kind.prepared->model->lights.empty();
    });
    return kinds;
}

Gatherer::Gatherer(const core::Tile& tile, double cellSize, const ModelLibrary& models)
    : origin_(tile.area(cellSize).min, 0), middle_(tile.children().back().area(cellSize).min) {
    batches_->tile = tile;
    batches_->store = models.store();
}

std::size_t Gatherer::quarterOf(const world::Object& object) const {
    return (object.position.x() < middle_.x() ? 0 : 1) + (object.position.y() < middle_.y() ? 0 : 2);
}

void Gatherer::add(const Kind& kind, const Treatment& treatment) {
    Batches& batches = *batches_;
    const PreparedModel& prepared = *kind.prepared;
    addLamps(kind);
    if (prepared.model->parts.empty()) return;
    const bool merges = treatment.isBatched && isWorthMerging(kind);
    const osg::BoundingSpheref& bound = prepared.model->bound;
    batches.needs.push_back(kind.prepared);
    for (const world::Object* object : kind.objects) {
        const float radius = prepared.model->radius() * object->scale;
        const auto range = static_cast<float>(std::min(treatment.range, radius / treatment.minSize));
        const float onceSplit = treatment.onceSplit[quarterOf(*object)];
        batches.longestRange = std::max({batches.longestRange, range, range * onceSplit});
        batches.bounds.expandBy(osg::BoundingSphered(
            object->position + object->rotation * bound.center() * object->scale, bound.radius() * object->scale));
        batches.bounds.expandBy(object->position);
        batches.sightings.push_back({object->position - origin_, range, object->id});

        const core::Rgba& team = object->teamColor;
        const Tint tint = {team.r, team.g, team.b, 0};
        if (merges) {
            merge(*object, prepared, {{}, object->position - origin_, range, tint, packId(object->id), onceSplit});
        } else {
            const auto snorm = [&](int i) { return static_cast<std::int16_t>(object->rotation[i] * 32767); };
            batches.staged.instances.push_back({object->position - origin_,
                                                object->scale,
                                                {snorm(0), snorm(1), snorm(2), snorm(3)},
                                                range,
                                                prepared.row,
                                                packId(object->id),
                                                tint,
                                                meshopt_quantizeHalf(object->sway),
                                                meshopt_quantizeHalf(onceSplit)});
        }
    }
    batches.verdicts.push_back(
        {kind.objects.front()->model, treatment.estimate, treatment.minSize, treatment.isBatched, merges});
    if (treatment.isBatched) {
        batches.batchedCount = batches.sightings.size();
        batches.batchedInstances = batches.staged.instances.size();
    }
    if (merges) return;
    for (const auto& finish : prepared.finishes) batches.instancedFinishes.push_back(finish.get());
}

void Gatherer::addLamps(const Kind& kind) {
    const world::Model& model = *kind.prepared->model;
    for (const world::Light& light : model.lights) {
        for (const world::Object* object : kind.objects) {
            const osg::Vec3d position = object->position + object->rotation * light.position * object->scale;
            batches_->lamps.push_back({{position, light.color, light.radius * object->scale, light.intensity},
                                       model.bound.radius() * object->scale,
                                       object->id});
            batches_->bounds.expandBy(position);
        }
    }
}

std::shared_ptr<Batches> Gatherer::finish() && {
    Batches& batches = *batches_;
    std::vector<MergedVertex>& all = batches.staged.vertices;
    for (const auto& [finish, vertices] : merged_) {
        batches.merged.push_back({finish, all.size(), vertices.size()});
        all.insert(all.end(), vertices.begin(), vertices.end());
    }
    std::vector<const Finish*>& finishes = batches.instancedFinishes;
    std::ranges::sort(finishes);
    finishes.erase(std::unique(finishes.begin(), finishes.end()), finishes.end());
    batches.sightings.shrink_to_fit();
    batches.instanceCount = batches.staged.instances.size();
    batches.bytes = render::bytesOf(all).size() + render::bytesOf(batches.staged.instances).size();
    batches.keptBytes = render::bytesOf(batches.sightings).size() + render::bytesOf(batches.lamps).size() +
                        render::bytesOf(batches.verdicts).size();
    return std::move(batches_);
}

void Gatherer::merge(const world::Object& object, const PreparedModel& prepared, MergedVertex shared) {
    for (std::size_t i = 0; i < prepared.model->parts.size(); ++i) {
        const world::Part& part = prepared.model->parts[i];
        std::vector<MergedVertex>& vertices = mergedWith(prepared.finishes[i].get());
        for (const std::uint32_t index : part.indices) {
            world::Vertex vertex = part.vertices[index];
            vertex.position = shared.anchor + object.rotation * vertex.position * object.scale;
            vertex.normal = object.rotation * vertex.normal;
            shared.vertex = pack(vertex, part.material->color);
            vertices.push_back(shared);
        }
    }
}

std::vector<MergedVertex>& Gatherer::mergedWith(const Finish* finish) {
    const auto found = std::ranges::find(merged_, finish, [](const auto& entry) { return entry.first; });
    return (found != merged_.end() ? *found : merged_.emplace_back(finish, 0)).second;
}

}  // namespace farshore::objects
