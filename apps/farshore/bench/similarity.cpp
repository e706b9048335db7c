#include "apps/farshore/bench/similarity.hpp"

#include <cmath>
#include <valarray>

namespace farshore::app {
namespace {

using Plane = std::valarray<double>;

constexpr int radius = 5;  ///< Of the window, in pixels.

Plane lumaOf(const core::Image& image) {
    Plane luma(image.pixels.size());
    std::ranges::transform(image.pixels, std::begin(luma),
                           [](core::Rgba pixel) { return 0.299 * pixel.r + 0.587 * pixel.g + 0.114 * pixel.b; });
    return luma;
}

Plane gaussianWeights() {
    constexpr double deviation = 1.5;
    Plane weights(2 * radius + 1);
    for (int tap = -radius; tap <= radius; ++tap)
        weights[tap + radius] = std::exp(-0.5 * tap * tap / (deviation * deviation));
    return weights / weights.sum();
}

/// Rows blurred and then turned into columns, so that a second call blurs the other way and turns them back.
Plane blurredAndTurned(const Plane& values, int width, int height) {
    const Plane weights = gaussianWeights();
    Plane turned(values.size());
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            for (int tap = -radius; tap <= radius; ++tap)
                turned[x * height + y] += weights[tap + radius] * values[y * width + std::clamp(x + tap, 0, width - 1)];
        }
    }
    return turned;
}

core::Rgba heatOf(double error) {
    const auto heat = static_cast<float>(3 * error);
    return {core::toByte(heat), core::toByte(heat - 1), core::toByte(heat - 2)};
}

}  // namespace

Difference compare(const core::Image& a, const core::Image& b) {
    constexpr double c1 = (0.01 * 255) * (0.01 * 255);
    constexpr double c2 = (0.03 * 255) * (0.03 * 255);
    const auto localMean = [&a](const Plane& values) {
        return blurredAndTurned(blurredAndTurned(values, a.width, a.height), a.height, a.width);
    };
    const Plane lumaA = lumaOf(a);
    const Plane lumaB = lumaOf(b);
    const Plane meanA = localMean(lumaA);
    const Plane meanB = localMean(lumaB);
    const Plane product = meanA * meanB;
    const Plane squares = meanA * meanA + meanB * meanB;
    const Plane covariance = localMean(lumaA * lumaB) - product;
    const Plane variances = localMean(lumaA * lumaA + lumaB * lumaB) - squares;
    const Plane errors = 1.0 - (2.0 * product + c1) * (2.0 * covariance + c2) / ((squares + c1) * (variances + c2));

    Difference difference{errors.sum() / static_cast<double>(errors.size()), {a.width, a.height}};
    std::ranges::transform(errors, difference.map.pixels.begin(), heatOf);
    return difference;
}

}  // namespace farshore::app
