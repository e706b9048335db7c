#include "components/sources/worldfile/models.hpp"

#include <osg/BoundingBox>

#include "components/sources/canopy/silhouette.hpp"
#include "components/sources/modeltable.hpp"

namespace farshore::sources::worldfile {
namespace {

/// Round what is below the origin or barely above it. It holds no point if the model floats.
core::Rect baseOf(const world::Model& model) {
    constexpr float ankleShareOfRadius = 0.02F;
    osg::BoundingBoxf box;
    for (const world::Part& part : model.parts) {
        if (part.material->alpha == world::Alpha::Add) continue;
        for (const world::Vertex& vertex : part.vertices) {
            if (vertex.position.z() <= model.bound.radius() * ankleShareOfRadius) box.expandBy(vertex.position);
        }
    }
    return {{box.xMin(), box.yMin()}, {box.xMax(), box.yMax()}};
}

}  // namespace

world::ModelId Models::add(const Resource& model) {
    const auto next = static_cast<world::ModelId>(entries_.size());
    const auto [found, isNew] = ids_.try_emplace({model.path.lexically_normal(), model.builtin}, next);
    if (isNew) entries_.emplace_back(model);
    return found->second;
}

const Models::Loaded& Models::get(world::ModelId id) const {
    const Entry& entry = entryFor(id, entries_);
    return entry.loaded.get([&] {
        const Resource& resource = entry.resource;
        Loaded loaded{resource.builtin.empty() ? library_.model(resource.path, resource.place.text())
                                               : std::make_shared<const world::Model>(maker_.make(resource.builtin))};
        loaded.radius = loaded.model->bound.radius();
        loaded.spread = canopy::spreadOf(*loaded.model);
        loaded.base = baseOf(*loaded.model);
        if (!resource.builtin.empty()) loaded.sway = procedural::swayOf(resource.builtin);
        return loaded;
    });
}

}  // namespace farshore::sources::worldfile
