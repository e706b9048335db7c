#include "components/objects/impostor.hpp"

#include <cmath>

#include "components/objects/cutout.hpp"
#include "components/objects/rasteriser.hpp"

namespace farshore::objects {
namespace {

osg::Matrixf viewMatrix(const Impostor& impostor, const osg::BoundingSpheref& bound, int column, int row) {
    const float azimuth = 2 * osg::PIf * static_cast<float>(column) / Impostor::azimuths;
    const float elevation = osg::DegreesToRadians(Impostor::elevationStep * static_cast<float>(row));
    const float level = std::cos(elevation);
    const osg::Vec3f toEye(level * std::cos(azimuth), level * std::sin(azimuth), std::sin(elevation));
    const float height = std::min(bound.radius(), impostor.halfHeight * level + impostor.radius * toEye.z());
    const auto inverse = [](float reach) { return 1 / std::max(reach, 1e-12F); };  // A flat model has no height.
    return viewFrom(toEye, bound.center()) *
           osg::Matrixf::scale(inverse(impostor.radius), inverse(height), inverse(bound.radius()));
}

void paste(const core::Mipmaps& view, int column, int row, core::Mipmaps& atlas) {
    const std::size_t levels = std::countr_zero<unsigned>(view.front().width) + 1;
    for (std::size_t level = 0; level < levels; ++level) {
        const int side = view[level].width;
        if (level == atlas.size()) atlas.emplace_back(side * Impostor::azimuths, side * Impostor::elevations);
        for (int y = 0; y < side; ++y) {
            std::copy_n(&view[level].at(0, y), side, &atlas[level].at(column * side, row * side + y));
        }
    }
}

}  // namespace

Impostor bakeImpostor(const world::Model& model, int pixels) {
    const std::vector<const world::Part*> parts = model.coveringParts();
    Impostor impostor;
    for (const world::Part* part : parts) {
        for (const world::Vertex& vertex : part->vertices) {
            const osg::Vec3f offset = vertex.position - model.bound.center();
            impostor.radius = std::max(impostor.radius, osg::Vec2f(offset.x(), offset.y()).length());
            impostor.halfHeight = std::max(impostor.halfHeight, std::abs(offset.z()));
        }
    }

    Rasteriser rasteriser(parts, pixels);
    for (int row = 0; row < Impostor::elevations; ++row) {
        for (int column = 0; column < Impostor::azimuths; ++column) {
            Rasteriser::Picture picture = rasteriser.draw(viewMatrix(impostor, model.bound, column, row));
            paste(coverageMipmaps(std::move(picture.color), 0.5F), column, row, impostor.colors);
            paste(core::mipmapped(std::move(picture.shape)), column, row, impostor.shapes);
        }
    }
    return impostor;
}

}  // namespace farshore::objects
