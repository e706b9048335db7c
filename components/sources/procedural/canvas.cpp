#include "components/sources/procedural/canvas.hpp"

#include <algorithm>

namespace farshore::sources::procedural {
namespace {

constexpr float unpainted = -1e6F;

}  // namespace

Canvas::Canvas(int side) : heights_(side, unpainted), colors_(heights_.values.size()) {}

void Canvas::paint(const Stroke& stroke) {
    const osg::Vec2f& along = stroke.along;
    const osg::Vec2f forward = along / along.length2();
    const osg::Vec2f sideways = osg::Vec2f(-along.y(), along.x()) / (along.length() * stroke.halfWidth);
    const osg::Vec2f reach(std::abs(along.x()) / 2 + stroke.halfWidth, std::abs(along.y()) / 2 + stroke.halfWidth);
    forEachPixel(stroke.from + along / 2, reach, [&](int x, int y, const osg::Vec2f& offset) {
        const float u = offset * forward;  // From -0.5 to 0.5.
        const float v = std::abs(offset * sideways);
        if (v > 1 - stroke.taper * 4 * u * u || std::abs(u) > 0.5F) return;
        put(x, y, stroke.color * (1 + 0.2F * u * stroke.taper),
            stroke.height + stroke.rise * (u + 0.5F) + (1 - v) * stroke.halfWidth / 2);
    });
}

void Canvas::paint(const Stone& stone, core::Random& random) {
    struct Face {
        osg::Vec2f outward;  ///< Its length is 1 / the rim's distance.
        float steepness;
    };
    std::array<Face, 6> faces;
    float angle = random.unit() * fullTurn;
    for (Face& face : faces) {
        angle += fullTurn / faces.size();
        const osg::Vec2f outward = direction(angle + random.between(-0.35F, 0.35F));
        face = {osg::componentDivide(outward, stone.radii) * random.between(1.15F, 1.6F), random.between(1.2F, 4)};
    }
    const osg::Vec2f tilt = osg::componentDivide(direction(random.unit() * fullTurn), stone.radii) * 0.5F;
    forEachPixel(stone.centre, stone.radii, [&](int x, int y, const osg::Vec2f& offset) {
        float top = 1 + offset * tilt;
        for (const Face& face : faces) top = std::min(top, (1 - offset * face.outward) * face.steepness);
        if (top > 0) put(x, y, stone.color, stone.height + top * stone.thickness);
    });
}

void Canvas::occlude(int radius, float strength) {
    const Field mean = blurred(heights_, radius);
    shade([&](int x, int y, Color& color, float height) {
        color *= 1 + std::clamp((height - mean(x, y)) * strength, -0.45F, 0.15F);
    });
}

core::Image Canvas::colors() const {
    core::Image image(side(), side());
    for (std::size_t i = 0; i < colors_.size(); ++i) {
        image.pixels[i] = toRgba(colors_[i]);
        if (heights_.values[i] == unpainted) image.pixels[i].a = 0;
    }
    return image;
}

world::LayerImages Canvas::images(float relief) const {
    core::Image normals(side(), side());
    forEachPoint(side(), [&](int x, int y) {
        const osg::Vec3f normal(heights_(x - 1, y) - heights_(x + 1, y), heights_(x, y - 1) - heights_(x, y + 1),
                                2 / relief);
        normals.at(x, y) = toRgba(normal * (0.5F / normal.length()) + Color(0.5F, 0.5F, 0.5F));
    });
    return {colors(), std::move(normals)};
}

}  // namespace farshore::sources::procedural
