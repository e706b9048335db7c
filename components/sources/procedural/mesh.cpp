#include "components/sources/procedural/mesh.hpp"

#include <algorithm>
#include <utility>

namespace farshore::sources::procedural {
namespace {

/// Two unit vectors square to an axis and to each other, anticlockwise round it.
std::pair<Point, Point> squareTo(const Point& axis) {
    const Point first = unit((std::abs(unit(axis).z()) > 0.99F ? Point(0, 1, 0) : Point(0, 0, 1)) ^ axis);
    return {first, unit(axis ^ first)};
}

}  // namespace

void Mesh::add(const MaterialPtr& material, std::span<const world::Vertex> vertices, std::span<const int> indices) {
    auto part = std::ranges::find(parts_, material, &world::Part::material);
    if (part == parts_.end()) part = parts_.insert(part, {.material = material});
    for (const int index : indices) part->indices.push_back(part->vertices.size() + index);
    for (world::Vertex vertex : vertices) {
        vertex.position = vertex.position * placement_;
        vertex.normal = unit(osg::Matrixf::transform3x3(vertex.normal, placement_));
        part->vertices.push_back(vertex);
    }
}

void Mesh::sheet(const MaterialPtr& material, std::span<const world::Vertex> vertices, int columns) {
    std::vector<int> indices;
    for (int i = 0; i + columns < std::ssize(vertices); ++i) {
        if ((i + 1) % columns == 0) continue;
        indices.insert(indices.end(), {i, i + 1, i + columns + 1, i, i + columns + 1, i + columns});
    }
    add(material, vertices, indices);
}

void Mesh::polygon(const Finish& finish, const std::vector<Point>& corners) {
    const Point right = unit(corners[1] - corners[0]);
    const Point normal = unit(right ^ (corners[2] - corners[0]));
    const Point up = normal ^ right;
    std::vector<world::Vertex> vertices;
    std::vector<int> indices;
    for (const Point& corner : corners) {
        const auto index = static_cast<int>(vertices.size());
        if (index >= 2) indices.insert(indices.end(), {0, index - 1, index});
        const osg::Vec2f uv = osg::Vec2f(corner * right, corner * up) / finish.tileSize;
        vertices.push_back({corner, normal, uv, toRgba(finish.tint)});
    }
    add(finish.material, vertices, indices);
}

void Mesh::panel(const Finish& finish, const Point& corner, const Point& right, const Point& up) {
    std::vector<world::Vertex> vertices;
    forEachPoint(2, [&](int x, int y) {
        vertices.push_back({corner + right * x + up * y, right ^ up, osg::Vec2f(x, y), toRgba(finish.tint)});
    });
    sheet(finish.material, vertices, 2);
}

void Mesh::box(const Finish& finish, const Point& min, const Point& max) {
    // Bits 0, 1 and 2 of a corner pick the greater x, y and z.
    constexpr std::array<std::array<int, 4>, 6> faces{
        {{0, 1, 5, 4}, {1, 3, 7, 5}, {3, 2, 6, 7}, {2, 0, 4, 6}, {4, 5, 7, 6}, {2, 3, 1, 0}}};
    for (const auto& face : faces) {
        std::vector<Point> corners;
        for (const int bits : face) {
            corners.emplace_back((bits & 1 ? max : min).x(), (bits & 2 ? max : min).y(), (bits & 4 ? max : min).z());
        }
        polygon(finish, corners);
    }
}

void Mesh::beam(const Finish& finish, const Point& from, const Point& to, float width) {
    auto [out, across] = squareTo(to - from);
    for (int face = 0; face < 4; ++face) {
        const Point left = (out - across) * (width / 2);
        const Point right = (out + across) * (width / 2);
        polygon(finish, {from + left, from + right, to + right, to + left});
        out = std::exchange(across, -out);
    }
}

void Mesh::tube(const Finish& finish, const std::vector<Ring>& rings, int sides) {
    const Point axis = rings.back().centre - rings.front().centre;
    const auto [east, north] = squareTo(axis);
    const float repeats = std::ceil(rings.front().radius * fullTurn / finish.tileSize);
    std::vector<world::Vertex> vertices;
    for (std::size_t i = 0; i < rings.size(); ++i) {
        const Ring& ring = rings[i];
        const Ring& below = rings[i == 0 ? 0 : i - 1];
        const Ring& above = rings[std::min(i + 1, rings.size() - 1)];
        const Point lean = unit(axis) * (below.radius - above.radius) / (above.centre - below.centre).length();
        const float v = (ring.centre - rings.front().centre).length() / finish.tileSize;
        for (int side = 0; side <= sides; ++side) {
            const osg::Vec2f turn = direction(fullTurn * side / sides);
            const Point out = east * turn.x() + north * turn.y();
            vertices.push_back({ring.centre + out * ring.radius, out + lean, osg::Vec2f(repeats * side / sides, v),
                                toRgba(finish.tint * ring.shade)});
        }
    }
    sheet(finish.material, vertices, sides + 1);
}

void Mesh::light(world::Light light) {
    light.position = light.position * placement_;
    lights_.push_back(light);
}

world::Model Mesh::model(std::string name) && {
    world::Model model(std::move(name), std::move(parts_));
    model.lights = std::move(lights_);
    return model;
}

}  // namespace farshore::sources::procedural
