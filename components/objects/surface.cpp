#include "components/objects/surface.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "components/core/random.hpp"
#include "components/core/segment.hpp"

namespace farshore::objects {
namespace {

using osg::Vec3f;

constexpr std::size_t leafTriangles = 4;

float squaredDistance(const Vec3f& point, const osg::BoundingBoxf& box) {
    Vec3f outside;
    for (int i = 0; i < 3; ++i) outside[i] = std::max({box._min[i] - point[i], point[i] - box._max[i], 0.0F});
    return outside.length2();
}

Vec3f facing(const std::array<Vec3f, 3>& corners) {
    return (corners[1] - corners[0]) ^ (corners[2] - corners[0]);
}

float squaredDistance(const Vec3f& point, const std::array<Vec3f, 3>& corners) {
    const Vec3f normal = facing(corners);
    float toEdge = std::numeric_limits<float>::infinity();
    bool inside = true;
    for (int i = 0; i < 3; ++i) {
        const Vec3f edge = corners[(i + 1) % 3] - corners[i];
        const Vec3f offset = point - corners[i];
        if ((edge ^ offset) * normal > 0) continue;
        inside = false;
        toEdge = std::min(toEdge, core::squaredDistanceToSegment(offset, edge));
    }
    const float height = (point - corners[0]) * normal;
    return inside ? height * height / normal.length2() : toEdge;
}

}  // namespace

Surface::Surface(std::span<const Vec3f> positions, std::span<const std::uint32_t> indices) {
    triangles_.reserve(indices.size() / 3);
    for (std::uint32_t i = 0; i + 2 < indices.size(); i += 3) {
        triangles_.push_back({positions[indices[i]], positions[indices[i + 1]], positions[indices[i + 2]]});
    }
    boxes_.resize(2 * std::bit_ceil(triangles_.size() / leafTriangles + 1));
    build(1, triangles_);
}

void Surface::build(std::size_t node, std::span<Triangle> triangles) {
    osg::BoundingBoxf& box = boxes_[node];
    if (triangles.size() <= leafTriangles) {
        for (const Triangle& triangle : triangles) {
            for (const Vec3f& corner : triangle) box.expandBy(corner);
        }
        return;
    }
    const auto thriceCentre = [](const Triangle& t) { return t[0] + t[1] + t[2]; };
    osg::BoundingBoxf centres;
    for (std::size_t i = 0; i < triangles.size(); i += 1 + triangles.size() / 32)
        centres.expandBy(thriceCentre(triangles[i]));
    const Vec3f size = centres._max - centres._min;
    const auto axis = static_cast<int>(std::max_element(size.ptr(), size.ptr() + 3) - size.ptr());
    const std::size_t half = triangles.size() / 2;
    std::ranges::nth_element(triangles, triangles.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Triangle& t) { return t[0][axis] + t[1][axis] + t[2][axis]; });
    build(2 * node, triangles.first(half));
    build(2 * node + 1, triangles.subspan(half));
    box = boxes_[2 * node];
    box.expandBy(boxes_[2 * node + 1]);
}

float Surface::distance(const Vec3f& point, float nearEnough) const {
    float best = std::numeric_limits<float>::infinity();
    search(1, triangles_, point, nearEnough * nearEnough, best);
    return std::sqrt(best);
}

/// Here distances are squared.
void Surface::search(std::size_t node, std::span<const Triangle> triangles, const Vec3f& point, float nearEnough,
                     float& best) const {
    if (triangles.size() <= leafTriangles) {
        for (const Triangle& triangle : triangles) best = std::min(best, squaredDistance(point, triangle));
        return;
    }
    const std::array halves{triangles.first(triangles.size() / 2), triangles.subspan(triangles.size() / 2)};
    const std::array distances{squaredDistance(point, boxes_[2 * node]), squaredDistance(point, boxes_[2 * node + 1])};
    const int nearer = distances[1] < distances[0];
    for (const int half : {nearer, 1 - nearer}) {
        if (best <= nearEnough || distances[half] >= best) return;
        search(2 * node + half, halves[half], point, nearEnough, best);
    }
}

std::vector<Vec3f> Surface::samples(int count) const {
    double total = 0;
    for (const Triangle& triangle : triangles_) total += facing(triangle).length();
    std::vector<Vec3f> points;
    core::Random random(1);
    double passed = 0;
    for (const Triangle& triangle : triangles_) {
        const auto& [a, b, c] = triangle;
        passed += facing(triangle).length();
        while ((static_cast<double>(points.size()) + 0.5) * total < passed * count) {
            const float fromA = std::sqrt(random.unit());
            points.push_back(a + (b - a + (c - b) * random.unit()) * fromA);
        }
    }
    return points;
}

}  // namespace farshore::objects
