#include "components/objects/errorgauge.hpp"

#include <algorithm>
#include <utility>

namespace farshore::objects {
namespace {

constexpr int sampleCount = 400;
constexpr int pictureSide = 40;
const std::array<osg::Vec3f, 4> waysToEye{{{4, 1, 1}, {-1, 4, 3}, {-4, -1, 1}, {1, -4, 3}}};

core::Image picture(Rasteriser& rasteriser, const osg::Vec3f& toEye, const osg::BoundingSpheref& bound) {
    const float scale = 1 / std::max(bound.radius(), 1e-12F);
    return rasteriser.draw(viewFrom(toEye, bound.center()) * osg::Matrixf::scale(scale, scale, scale)).color;
}

bool differ(core::Rgba a, core::Rgba b) {
    if (std::abs(a.a - b.a) > 160) return true;
    return std::min(a.a, b.a) > 160 && std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) > 100;
}

/// The side of the largest square in which all pixels differ.
int widestBlot(const core::Image& a, const core::Image& b) {
    int widest = 0;
    std::vector<int> sides(a.width + 1);  // Of the squares that end at each pixel of the last row.
    for (int y = 0; y < a.height; ++y) {
        int diagonal = 0;
        for (int x = 0; x < a.width; ++x) {
            const int side = differ(a.at(x, y), b.at(x, y)) ? 1 + std::min({diagonal, sides[x], sides[x + 1]}) : 0;
            diagonal = std::exchange(sides[x + 1], side);
            widest = std::max(widest, side);
        }
    }
    return widest;
}

/// How far the furthest point is from the surface. A few that are far beyond all others are a lost wire or a hidden
/// face, which the pictures judge better. It stops once that reaches the limit.
float stray(const std::vector<osg::Vec3f>& points, const Surface& surface, float limit) {
    std::array<float, sampleCount / 25> furthest{};  // Rising.
    float result = 0;
    for (const osg::Vec3f& point : points) {
        const float distance = surface.distance(point, furthest.front());
        if (distance <= furthest.front()) continue;
        furthest.front() = distance;
        std::ranges::sort(furthest);
        result = std::min(furthest.back(), 2 * furthest.front());
        if (result >= limit) break;
    }
    return result;
}

}  // namespace

ErrorGauge::ErrorGauge(const std::vector<const world::Part*>& parts, const osg::BoundingSpheref& bound,
                       const std::vector<osg::Vec3f>& positions, const std::vector<std::uint32_t>& whole)
    : parts_(parts),
      positions_(positions),
      bound_(bound),
      whole_(positions, whole),
      samples_(whole_.samples(sampleCount)) {}

std::optional<float> ErrorGauge::errorBelow(float limit, const std::vector<std::uint32_t>& indices) {
    const Surface surface(positions_, indices);
    float error = stray(samples_, surface, limit);
    if (error < limit) error = std::max(error, stray(surface.samples(sampleCount), whole_, limit));
    if (error < limit) error = std::max(error, blot(indices, limit));
    return error < limit ? std::optional(error) : std::nullopt;
}

float ErrorGauge::blot(const std::vector<std::uint32_t>& indices, float limit) {
    if (!rasteriser_) {
        rasteriser_.emplace(parts_, pictureSide);
        for (const osg::Vec3f& toEye : waysToEye) wholePictures_.push_back(picture(*rasteriser_, toEye, bound_));
    }
    rasteriser_->setTriangles(indices);
    float widest = 0;
    for (std::size_t view = 0; view < waysToEye.size() && widest < limit; ++view) {
        // One pixel may differ for the least of shifts.
        const int pixels = widestBlot(picture(*rasteriser_, waysToEye[view], bound_), wholePictures_[view]) - 1;
        widest = std::max(widest, static_cast<float>(pixels) * 2 * bound_.radius() / pictureSide);
    }
    return widest;
}

}  // namespace farshore::objects
