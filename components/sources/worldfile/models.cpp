#include "components/sources/worldfile/models.hpp"

#include <cmath>

namespace farshore::sources::worldfile {

world::ModelId Models::add(const Resource& model) {
    const auto next = static_cast<world::ModelId>(resources_.size());
    const auto [found, isNew] = ids_.try_emplace({model.path.lexically_normal(), model.builtin}, next);
    if (isNew) resources_.push_back(model);
    return found->second;
}

const Models::Loaded& Models::get(world::ModelId id) const {
    return loaded_.get(id, [&] {
        const Resource& resource = resources_.at(id);
        Loaded loaded{resource.builtin.empty() ? library_.model(resource.path)
                                               : std::make_shared<const world::Model>(maker_.make(resource.builtin))};
        loaded.radius = loaded.model->bound.radius();
        for (const world::Part& part : loaded.model->parts) {
            for (const world::Vertex& vertex : part.vertices) {
                loaded.spread = std::max(loaded.spread, std::hypot(vertex.position.x(), vertex.position.y()));
            }
        }
        return loaded;
    });
}

}  // namespace farshore::sources::worldfile
