#include "components/objects/baked.hpp"

#include <algorithm>

namespace farshore::objects {
namespace {

/// An impostor does as well as a mesh that strays this far.
float errorOfImpostor(const world::Model& model, int pixels) {
    return 2 * model.bound.radius() / (1.1F * static_cast<float>(pixels));
}

/// A level that strays further would hardly show before the impostor does.
float mostErrorBefore(const world::Model& model, int pixels) {
    return 0.7F * errorOfImpostor(model, pixels);
}

std::size_t trianglesWithin(const std::vector<Level>& levels, float error) {
    const auto coarsest = std::ranges::find_if(levels.rbegin(), levels.rend(),
                                               [error](const Level& level) { return level.error <= error; });
    std::size_t indices = 0;
    for (const auto& part : coarsest->indices) indices += part.size();
    return indices / 3;
}

/// 0 for a model that is best left without an impostor.
int leastImpostorPixels(const world::Model& model) {
    std::size_t triangles = 0;
    std::size_t seeThrough = 0;
    for (const world::Part* part : model.coveringParts()) {
        triangles += part->indices.size() / 3;
        if (part->material->alpha != world::Alpha::Opaque) seeThrough += part->indices.size() / 3;
        if (part->material->unlit || part->material->team) return 0;  // An impostor has one plain material.
    }
    if (hasOwnLevels(model) || triangles <= 12) return 0;
    return seeThrough > 24 ? foliagePixels : solidPixels;
}

}  // namespace

Baked bake(const world::Model& model, Thrift thrift) {
    int pixels = leastImpostorPixels(model);
    if (pixels == 0) return {makeLevels(model)};

    std::vector<Level> levels = makeLevels(model, mostErrorBefore(model, pixels));
    const std::size_t many = thrift == Thrift::Yes ? 1000 : 100;
    if (pixels == solidPixels && trianglesWithin(levels, errorOfImpostor(model, intricatePixels)) > many) {
        pixels = intricatePixels;
        std::erase_if(levels, [&](const Level& level) { return level.error > mostErrorBefore(model, pixels); });
    }
    return {std::move(levels), bakeImpostor(model, pixels), errorOfImpostor(model, pixels)};
}

}  // namespace farshore::objects
