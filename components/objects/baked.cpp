#include "components/objects/baked.hpp"

#include <algorithm>

namespace farshore::objects {
namespace {

/// An impostor does as well as a mesh that strays this far.
float errorOfImpostor(const world::Model& model, int pixels) {
    return 2 * model.bound.radius() / (1.1F * static_cast<float>(pixels));
}

std::size_t trianglesWithin(const std::vector<Level>& levels, float error) {
    const auto coarsest = std::ranges::find_if(levels.rbegin(), levels.rend(),
                                               [error](const Level& level) { return level.error <= error; });
    std::size_t indices = 0;
    for (const auto& part : coarsest->indices) indices += part.size();
    return indices / 3;
}

/// 0 for a model that is best left without an impostor.
int impostorPixelsFor(const world::Model& model, const std::vector<Level>& levels) {
    std::size_t triangles = 0;
    std::size_t seeThrough = 0;
    for (const world::Part* part : model.coveringParts()) {
        triangles += part->indices.size() / 3;
        if (part->material->alpha != world::Alpha::Opaque) seeThrough += part->indices.size() / 3;
        if (part->material->unlit || part->material->team) return 0;  // An impostor has one plain material.
    }
    if (levels.back().from > 0 || triangles <= 12) return 0;
    if (seeThrough > 24) return foliagePixels;
    return trianglesWithin(levels, errorOfImpostor(model, intricatePixels)) > 100 ? intricatePixels : solidPixels;
}

}  // namespace

Baked bake(const world::Model& model) {
    Baked baked{makeLevels(model)};
    const int pixels = impostorPixelsFor(model, baked.levels);
    if (pixels == 0) return baked;

    baked.impostor = bakeImpostor(model, pixels);
    baked.impostorError = errorOfImpostor(model, pixels);
    std::erase_if(baked.levels, [&](const Level& level) { return level.error > 0.7F * baked.impostorError; });
    return baked;
}

}  // namespace farshore::objects
