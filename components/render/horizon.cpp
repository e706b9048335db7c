#include "components/render/horizon.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace farshore::render {
namespace {

constexpr float open = -1e30F;
constexpr float perQuarter = Horizon::directions / 4.0F;

/// Rises with the angle, by from half to all of `perQuarter` a radian, and needs no trigonometry. It is a whole turn
/// above 0, so that it can be rounded down by a cast.
float directionOf(const osg::Vec2f& point) {
    const float rise = point.y() / (std::abs(point.x()) + std::abs(point.y()) + 1e-20F);
    return ((point.x() < 0 ? 2 - rise : rise) + 5) * perQuarter;
}

}  // namespace

Horizon::Horizon(float innerRadius) : perInnerRadius_(1 / innerRadius), slopes_(rings * directions, open) {}

/// The last ring that ends within a distance; negative if none does.
int Horizon::ringWithin(float distance) const {
    const float radii = distance * perInnerRadius_;
    return (std::bit_cast<int>(radii * radii) >> 23) - 127;  // The float's exponent.
}

void Horizon::raise(int ring, int direction, float slope) {
    float& known = slopes_[ring * directions + (direction & (directions - 1))];
    known = std::max(known, slope);
}

void Horizon::addWall(const osg::Vec2f& from, const osg::Vec2f& to, Heights heights, float heightOffset) {
    const float turn = from.x() * to.y() - from.y() * to.x();
    if (turn < 0) std::ranges::reverse(heights);  // It is walked anticlockwise.
    const osg::Vec2f origin = turn < 0 ? to : from;
    const osg::Vec2f step = (turn < 0 ? from - to : to - from) / pieces;
    const float abreast = std::abs(turn) / (to - from).length();

    // This loop has no branches, so it is vectorised.
    std::array<float, pieces> pieceSlopes{};
    std::array<int, pieces> pieceRings{};
    std::array<int, pieces> ends{};
    for (int i = 0; i < pieces; ++i) {
        const osg::Vec2f start = origin + step * static_cast<float>(i);
        const osg::Vec2f end = origin + step * static_cast<float>(i + 1);
        const float furthest = std::sqrt(std::max(start.length2(), end.length2()));
        const float nearerEnd = std::sqrt(std::min(start.length2(), end.length2()));
        const float nearest = (start * step) * (end * step) < 0 ? abreast : nearerEnd;
        const float height = heights[i] + heightOffset;
        pieceSlopes[i] = height / std::max(height > 0 ? furthest : nearest, 1e-6F);
        pieceRings[i] = std::max(0, ringWithin(furthest) + 1);
        ends[i] = static_cast<int>(directionOf(end));
    }

    int first = static_cast<int>(directionOf(origin));
    float sharedSlope = open;  // Of the pieces so far that lie in the direction `first`.
    int sharedRing = 0;
    for (int i = 0; i < pieces; ++i) {
        sharedSlope = std::min(sharedSlope, pieceSlopes[i]);
        sharedRing = std::max(sharedRing, pieceRings[i]);
        const int crossed = (ends[i] - first) & (directions - 1);
        if (crossed == 0 || crossed >= directions / 2) continue;
        if (sharedRing < rings) raise(sharedRing, first, sharedSlope);
        for (int k = 1; k < crossed && pieceRings[i] < rings; ++k) raise(pieceRings[i], first + k, pieceSlopes[i]);
        sharedSlope = pieceSlopes[i];
        sharedRing = pieceRings[i];
        first = ends[i];
    }
    hasWalls_ = true;
}

void Horizon::close() {
    if (!hasWalls_) return;
    for (float* ring = slopes_.data(); ring != &slopes_[(rings - 1) * directions]; ring += directions) {
        for (int i = 0; i < directions; ++i) ring[directions + i] = std::max(ring[directions + i], ring[i]);
    }
}

bool Horizon::hides(const osg::Vec2f& centre, float radius, float top) const {
    const float distance = centre.length();
    const float nearest = distance - radius;
    if (!hasWalls_ || nearest < radius || ringWithin(nearest) < 0) return false;

    const float slope = top / (top > 0 ? nearest : distance + radius);
    const float* ring = &slopes_[static_cast<std::size_t>(std::min(ringWithin(nearest), rings - 1)) * directions];
    const float middle = directionOf(centre);
    const float reach = radius / nearest * perQuarter;
    for (int i = static_cast<int>(middle - reach); i <= static_cast<int>(middle + reach); ++i) {
        if (ring[i & (directions - 1)] <= slope) return false;
    }
    return true;
}

}  // namespace farshore::render
