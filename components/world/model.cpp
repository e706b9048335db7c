#include "components/world/model.hpp"

#include <algorithm>
#include <cmath>

#include <osg/BoundingBox>

namespace farshore::world {

core::Rgba Material::texelAt(const osg::Vec2d& uv) const {
    if (!texture || texture->pixels.empty()) return {};
    const auto wrapped = [](double coordinate, int side) {
        const double within = std::isfinite(coordinate) ? coordinate - std::floor(coordinate) : 0;
        return std::min(static_cast<int>(within * side), side - 1);
    };
    return texture->at(wrapped(uv.x(), texture->width), wrapped(uv.y(), texture->height));
}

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

std::vector<const Part*> Model::nearestParts() const {
    if (parts.empty()) return {};
    const float nearest = std::max(std::ranges::min_element(parts, {}, &Part::nearest)->nearest, 0.0F);
    std::vector<const Part*> result;
    for (const Part& part : parts) {
        if (part.nearest <= nearest) result.push_back(&part);
    }
    return result;
}

std::vector<const Part*> Model::coveringParts() const {
    std::vector<const Part*> result = nearestParts();
    std::erase_if(result, [](const Part* part) { return part->material->alpha == Alpha::Add; });
    return result;
}

}  // namespace farshore::world
