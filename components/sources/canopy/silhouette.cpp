#include "components/sources/canopy/silhouette.hpp"

#include <array>
#include <cmath>

#include <osg/BoundingBox>
#include <osg/Quat>

#include "components/core/channels.hpp"

namespace farshore::sources::canopy {
namespace {

constexpr int side = 48;

struct Pixel {
    float nearness = -1;  ///< Negative where nothing shows.
    osg::Vec3f color;
};
using Picture = std::vector<Pixel>;

/// The positions are in pixels, with z towards the viewer.
void draw(const std::array<world::Vertex, 3>& corners, const world::Material& material, Picture& picture) {
    const auto& [a, b, c] = corners;
    const auto twiceArea = [](const osg::Vec3f& p, const osg::Vec3f& q, const osg::Vec3f& r) {
        return ((q - p) ^ (r - p)).z();
    };
    const float whole = twiceArea(a.position, b.position, c.position);
    if (!std::isnormal(whole)) return;
    osg::BoundingBoxf box;
    for (const world::Vertex& corner : corners) box.expandBy(corner.position);
    const auto firstPixelFrom = [](float t) { return static_cast<int>(std::clamp<float>(std::ceil(t), 0, side)); };
    for (int y = firstPixelFrom(box.yMin()); y < firstPixelFrom(box.yMax()); ++y) {
        for (int x = firstPixelFrom(box.xMin()); x < firstPixelFrom(box.xMax()); ++x) {
            const osg::Vec3f point(static_cast<float>(x), static_cast<float>(y), 0);
            const float ofA = twiceArea(point, b.position, c.position) / whole;
            const float ofB = twiceArea(a.position, point, c.position) / whole;
            const float ofC = 1 - ofA - ofB;
            const auto mix = [&](const auto& p, const auto& q, const auto& r) { return p * ofA + q * ofB + r * ofC; };
            const float nearness = mix(a.position, b.position, c.position).z();
            Pixel& pixel = picture[y * side + x];
            if (std::min({ofA, ofB, ofC}) < -1e-4F || nearness < pixel.nearness) continue;
            const core::Rgba sample = material.texelAt(mix(a.uv, b.uv, c.uv));
            const float alpha = static_cast<float>(sample.a * material.color.a) / (255 * 255);
            if (material.alpha != world::Alpha::Opaque && alpha < material.cutoff) continue;
            const osg::Vec3f paint = osg::componentMultiply(core::channels(material.color), core::channels(sample));
            pixel = {nearness, osg::componentMultiply(paint, mix(core::channels(a.color), core::channels(b.color),
                                                                 core::channels(c.color)))};
        }
    }
}

/// The model's nearest level of detail, turned, with its bounding sphere filling the picture.
Picture pictureOf(const world::Model& model, const osg::Quat& turn) {
    Picture picture(std::size_t{side} * side);
    const float pixelsPerUnit = side / (2 * model.bound.radius());
    const osg::Vec3f middle = osg::Vec3f(side - 1, side - 1, side) / 2;
    for (const world::Part* part : model.coveringParts()) {
        std::vector<world::Vertex> vertices = part->vertices;
        for (world::Vertex& vertex : vertices) {
            vertex.position = turn * (vertex.position - model.bound.center()) * pixelsPerUnit + middle;
        }
        for (std::size_t i = 0; i + 2 < part->indices.size(); i += 3) {
            draw({vertices[part->indices[i]], vertices[part->indices[i + 1]], vertices[part->indices[i + 2]]},
                 *part->material, picture);
        }
    }
    return picture;
}

}  // namespace

Silhouette silhouetteOf(const world::Model& model) {
    if (model.bound.radius() <= 0) return {};
    const osg::Quat tilt(-1, osg::X_AXIS);
    const std::array views{osg::Quat(), tilt, osg::Quat(2, osg::Z_AXIS) * tilt, osg::Quat(4, osg::Z_AXIS) * tilt};
    float covered = 0;
    osg::Vec3f sum;
    for (const osg::Quat& view : views) {
        for (const Pixel& pixel : pictureOf(model, view)) {
            covered += pixel.nearness >= 0 ? 1 : 0;
            sum += pixel.color;
        }
    }
    const float pixelSize = 2 * model.bound.radius() / side;
    return {covered / views.size() * pixelSize * pixelSize, sum / std::max(covered, 1.0F)};
}

float spreadOf(const world::Model& model) {
    float spread = 0;
    for (const world::Part& part : model.parts) {
        if (part.material->alpha == world::Alpha::Add) continue;
        for (const world::Vertex& vertex : part.vertices) {
            spread = std::max(spread, std::hypot(vertex.position.x(), vertex.position.y()));
        }
    }
    return spread;
}

}  // namespace farshore::sources::canopy
