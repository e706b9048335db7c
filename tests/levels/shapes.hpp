#pragma once

#include <array>
#include <cmath>

#include "components/core/random.hpp"
#include "components/world/model.hpp"

namespace farshore::test {

inline std::shared_ptr<const world::Material> shared(world::Material material = {}) {
    return std::make_shared<world::Material>(std::move(material));
}

/// Facing along `right` x `up`.
inline void addQuad(world::Part& part, const osg::Vec3f& centre, const osg::Vec3f& right, const osg::Vec3f& up) {
    osg::Vec3f normal = right ^ up;
    normal.normalize();
    for (const int corner : {0, 1, 2, 0, 2, 3}) part.indices.push_back(part.vertices.size() + corner);
    for (const osg::Vec2f uv : {osg::Vec2f(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
        part.vertices.push_back({centre + right * (2 * uv.x() - 1) + up * (2 * uv.y() - 1), normal, uv});
    }
}

/// A ball of radius 1, flat-shaded: no two triangles share a vertex.
inline world::Part ball(int rings, world::Material material = {}) {
    const auto point = [rings](int column, int row) {
        const float around = osg::PIf * static_cast<float>(column % (2 * rings)) / static_cast<float>(rings);
        const float down = osg::PIf * static_cast<float>(row) / static_cast<float>(rings);
        const float reach = row % rings == 0 ? 0 : std::sin(down);
        return osg::Vec3f(reach * std::cos(around), reach * std::sin(around), -std::cos(down)) + osg::Vec3f();
    };
    world::Part part{shared(std::move(material))};
    const auto add = [&](const osg::Vec3f& a, const osg::Vec3f& b, const osg::Vec3f& c) {
        osg::Vec3f normal = (b - a) ^ (c - a);
        if (normal.normalize() == 0) return;
        for (const osg::Vec3f& corner : {a, b, c}) {
            part.indices.push_back(part.vertices.size());
            part.vertices.push_back({corner, normal});
        }
    };
    for (int row = 0; row < rings; ++row) {
        for (int column = 0; column < 2 * rings; ++column) {
            add(point(column, row), point(column + 1, row), point(column + 1, row + 1));
            add(point(column, row), point(column + 1, row + 1), point(column, row + 1));
        }
    }
    return part;
}

/// Green specks on clear black, covering about `share` of it.
inline core::Image specks(int side, float share) {
    core::Image image(side, side, {0, 0, 0, 0});
    core::Random random(1);
    for (core::Rgba& pixel : image.pixels) {
        if (random.unit() < share) pixel = {0, 200, 0, 255};
    }
    return image;
}

/// Cut-out cards in a ball of radius 1, about six deep.
inline world::Part crown(int cards) {
    world::Part part{shared({.texture = std::make_shared<core::Image>(specks(256, 0.4F)),
                             .alpha = world::Alpha::CutOut,
                             .twoSided = true})};
    core::Random random(2);
    const auto any = [&](float length) {
        osg::Vec3f way{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        way.normalize();
        return way * length;
    };
    const float size = std::sqrt(12.0F / static_cast<float>(cards));
    for (int i = 0; i < cards; ++i) {
        const std::array ways{any(std::cbrt(random.unit())), any(size), any(size)};
        addQuad(part, ways[0], ways[1], ways[2]);
    }
    return part;
}

/// Facing east, 2 by 2.
inline world::Part wall(world::Material material = {}, float x = 0) {
    world::Part part{shared(std::move(material))};
    addQuad(part, {x, 0, 0}, osg::Y_AXIS, osg::Z_AXIS);
    return part;
}

}  // namespace farshore::test
