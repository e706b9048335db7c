#include "components/world/solid.hpp"

#include <cmath>

namespace farshore::world {

std::vector<osg::Vec3f> solidTriangles(const Model& model) {
    std::vector<osg::Vec3f> corners;
    const auto add = [&](const osg::Vec3f& a, const osg::Vec3f& b, const osg::Vec3f& c) {
        if (std::isnormal(((b - a) ^ (c - a)).length2())) corners.insert(corners.end(), {a, b, c});
    };
    if (const auto& own = model.collision) {
        for (std::size_t i = 0; i + 2 < own->size(); i += 3) add((*own)[i], (*own)[i + 1], (*own)[i + 2]);
        return corners;
    }
    for (const Part* part : model.coveringParts()) {
        if (part->material->alpha == Alpha::CutOut) continue;
        const auto corner = [&](std::size_t i) { return part->vertices.at(part->indices[i]).position; };
        for (std::size_t i = 0; i + 2 < part->indices.size(); i += 3) add(corner(i), corner(i + 1), corner(i + 2));
    }
    return corners;
}

}  // namespace farshore::world
