#include "components/objects/errorgauge.hpp"

#include <algorithm>
#include <utility>

namespace farshore::objects {
namespace {

constexpr int sampleCount = 400;
constexpr int pictureSide = 40;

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
/// face, which the pictures judge better.
float stray(const std::vector<osg::Vec3f>& points, const Surface& surface) {
    std::array<float, sampleCount / 25> furthest{};  // Rising.
    for (const osg::Vec3f& point : points) {
        furthest.front() = std::max(furthest.front(), surface.distance(point, furthest.front()));
        std::ranges::sort(furthest);
    }
    return std::min(furthest.back(), 2 * furthest.front());
}

}  // namespace

ErrorGauge::ErrorGauge(const std::vector<const world::Part*>& parts, const osg::BoundingSpheref& bound,
                       const std::vector<osg::Vec3f>& positions, const std::vector<std::uint32_t>& whole)
    : positions_(positions),
      bound_(bound),
      whole_(positions, whole),
      samples_(whole_.samples(sampleCount)),
      rasteriser_(parts, pictureSide),
      wholePictures_(pictures()) {}

float ErrorGauge::error(const std::vector<std::uint32_t>& indices) {
    rasteriser_.setTriangles(indices);
    const std::vector<core::Image> drawn = pictures();
    int widest = 1;  // One pixel may differ for the least of shifts.
    for (std::size_t i = 0; i < drawn.size(); ++i) widest = std::max(widest, widestBlot(drawn[i], wholePictures_[i]));
    const float blot = static_cast<float>(widest - 1) * 2 * bound_.radius() / pictureSide;

    const Surface surface(positions_, indices);
    return std::max({blot, stray(samples_, surface), stray(surface.samples(sampleCount), whole_)});
}

std::vector<core::Image> ErrorGauge::pictures() {
    const float scale = 1 / std::max(bound_.radius(), 1e-12F);
    std::vector<core::Image> result;
    for (const osg::Vec3f& toEye : {osg::Vec3f(4, 1, 1), {-1, 4, 3}, {-4, -1, 1}, {1, -4, 3}}) {
        result.push_back(
            rasteriser_.draw(viewFrom(toEye, bound_.center()) * osg::Matrixf::scale(scale, scale, scale)).color);
    }
    return result;
}

}  // namespace farshore::objects
