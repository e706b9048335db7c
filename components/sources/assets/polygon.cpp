#include "components/sources/assets/polygon.hpp"

#include <algorithm>
#include <numeric>

#include <osg/Vec3d>

namespace farshore::sources::assets {
namespace {

constexpr std::size_t mostConcaveCorners = 1024;

/// Twice its area, along its normal.
osg::Vec3d facingOf(std::span<const world::Vertex> corners) {
    osg::Vec3d sum;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        const osg::Vec3d first = corners[0].position;
        sum += (osg::Vec3d(corners[i - 1].position) - first) ^ (osg::Vec3d(corners[i].position) - first);
    }
    return sum;
}

/// Cuts off corners that hold no other, until a triangle is left or none can be found. `ring` indexes the vertices.
void clipEars(world::Part& part, std::vector<std::uint32_t>& ring, const osg::Vec3d& facing) {
    const auto turn = [&](const osg::Vec3d& a, const osg::Vec3d& b, const osg::Vec3d& c) {
        return ((b - a) ^ (c - a)) * facing;
    };
    std::size_t at = 1;
    for (std::size_t tries = 16 * ring.size(); ring.size() > 3 && tries > 0; --tries, at %= ring.size()) {
        const std::array ear{ring[(at + ring.size() - 1) % ring.size()], ring[at], ring[(at + 1) % ring.size()]};
        const osg::Vec3f a = part.vertices[ear[0]].position;
        const osg::Vec3f b = part.vertices[ear[1]].position;
        const osg::Vec3f c = part.vertices[ear[2]].position;
        const auto isInside = [&](std::uint32_t other) {
            const osg::Vec3f p = part.vertices[other].position;
            return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
        };
        if (turn(a, b, c) < 0 || std::ranges::any_of(ring, isInside)) {
            ++at;
            continue;
        }
        part.indices.append_range(ear);
        ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
    }
}

}  // namespace

void addPolygon(world::Part& part, std::span<const world::Vertex> corners) {
    std::vector<std::uint32_t> ring(corners.size());
    std::ranges::iota(ring, static_cast<std::uint32_t>(part.vertices.size()));
    part.vertices.append_range(corners);
    if (ring.size() > 3 && ring.size() <= mostConcaveCorners) clipEars(part, ring, facingOf(corners));
    for (std::size_t i = 2; i < ring.size(); ++i)
        part.indices.insert(part.indices.end(), {ring[0], ring[i - 1], ring[i]});
}

}  // namespace farshore::sources::assets
