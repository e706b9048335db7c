#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace farshore::sources::procedural {

template <class Value>
[[nodiscard]] Value mix(const Value& from, const Value& to, float share) {
    return from + (to - from) * share;
}

/// A square of numbers that repeats for ever. Its side is a power of two.
struct Field {
    int side = 0;
    std::vector<float> values;

    explicit Field(int points, float fill = 0)
        : side(points), values(static_cast<std::size_t>(points) * points, fill) {}

    [[nodiscard]] int index(int x, int y) const { return (y & (side - 1)) * side + (x & (side - 1)); }
    [[nodiscard]] float& operator()(int x, int y) { return values[index(x, y)]; }
    [[nodiscard]] float operator()(int x, int y) const { return values[index(x, y)]; }

    /// Bilinear.
    [[nodiscard]] float sample(float x, float y) const {
        const int west = static_cast<int>(x) - (x < 0 ? 1 : 0);
        const int south = static_cast<int>(y) - (y < 0 ? 1 : 0);
        const auto along = [&](int row) { return mix((*this)(west, row), (*this)(west + 1, row), x - west); };
        return mix(along(south), along(south + 1), y - south);
    }
};

/// Calls `visit(x, y)` for each point of a square.
template <class Visit>
void forEachPoint(int side, Visit&& visit) {
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) visit(x, y);
    }
}

/// The cubic B-spline's weights for four points in a row, `t` of the way from the second to the third.
[[nodiscard]] inline std::array<float, 4> splineWeights(float t) {
    constexpr float sixth = 1.0F / 6;
    const float s = 1 - t;
    return {s * s * s * sixth, (4 + t * t * (3 * t - 6)) * sixth, (4 + s * s * (3 * s - 6)) * sixth, t * t * t * sixth};
}

/// The same area on `side` points, through a B-spline. At its own side, a slight blur.
[[nodiscard]] Field resampled(const Field& field, int side);
/// The mean of the points within `radius` in x and y.
[[nodiscard]] Field blurred(Field field, int radius);

struct Clouds {
    int across = 8;  ///< The largest features along x.
    int up = across;
    int octaves = 4;
    float gain = 0.6F;  ///< Each octave's strength, as a share of the last one's.
};

/// Fractal noise with a mean of 0 and a standard deviation of about 1. Far quicker than asking point by point.
[[nodiscard]] Field clouds(int side, std::uint64_t seed, const Clouds& shape);

}  // namespace farshore::sources::procedural
