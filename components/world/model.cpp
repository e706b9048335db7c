#include "components/world/model.hpp"

#include <osg/BoundingBox>

namespace farshore::world {

Model::Model(std::string modelName, std::vector<Part> modelParts)
    : name(std::move(modelName)), parts(std::move(modelParts)) {
    std::erase_if(parts, [](const Part& part) { return part.indices.empty(); });
    osg::BoundingBoxf box;
    for (const Part& part : parts) {
        for (const Vertex& vertex : part.vertices) box.expandBy(vertex.position);
    }
    if (!box.valid()) return;
    bound.center() = box.center();
    for (const Part& part : parts) {
        for (const Vertex& vertex : part.vertices) bound.expandRadiusBy(vertex.position);
    }
}

}  // namespace farshore::world
