#include "components/sources/procedural/rocks.hpp"

namespace farshore::sources::procedural {
namespace {

/// A ball with slices cut off it. Each cut is the way it faces, over its distance from the centre.
Point surface(const Rock& rock, std::span<const Point> cuts, const Point& towards) {
    const Point out = unit(towards);
    float shrink = 1;
    for (const Point& cut : cuts) shrink = std::max(shrink, cut * out);
    return osg::componentMultiply(out * (1.25F / shrink) + Point(0, 0, 0.3F), rock.radii);
}

}  // namespace

Mesh build(const Rock& rock, const Palette& palette) {
    constexpr int points = 5;  // Along each edge of the cube that is pushed out to the surface.
    core::Random random(rock.seed);
    std::array<Point, 18> cuts;
    for (Point& cut : cuts) {
        cut = unit({random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
        cut /= random.between(0.6F, 0.85F);
    }

    Mesh mesh;
    const std::array<Point, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int face = 0; face < 6; ++face) {
        const Point right = axes[(face + 1) % 3] * (face < 3 ? 1 : -1);
        const Point up = axes[(face + 2) % 3];
        std::vector<world::Vertex> vertices;
        forEachPoint(points, [&](int x, int y) {
            const osg::Vec2f uv = osg::Vec2f(x, y) / (points - 1);
            const Point towards = (right ^ up) + right * (2 * uv.x() - 1) + up * (2 * uv.y() - 1);
            const auto slope = [&](const Point& step) {
                return surface(rock, cuts, towards + step * 0.04F) - surface(rock, cuts, towards - step * 0.04F);
            };
            const Point position = surface(rock, cuts, towards);
            const float open = core::smoothstep(-0.2F, 0.7F, position.z() / rock.radii.z());
            vertices.push_back(
                {position, slope(right) ^ slope(up), uv, toRgba(mix(Color(0.6F, 0.64F, 0.5F), Color(1, 1, 1), open))});
        });
        mesh.sheet(palette[granite], vertices, points);
    }
    return mesh;
}

}  // namespace farshore::sources::procedural
