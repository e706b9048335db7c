#pragma once

#include <cmath>
#include <limits>
#include <vector>

#include <osg/Vec2f>

#include "components/sources/raster/window.hpp"

namespace farshore::sources::raster {

constexpr float voidSample = std::numeric_limits<float>::quiet_NaN();

/// A value for each sample of a window, addressed by the raster's own columns and rows.
struct Plane {
    Window window;
    std::vector<float> values;

    Plane() = default;
    explicit Plane(const Window& area, float fill = 0) : window(area), values(area.count(), fill) {}

    [[nodiscard]] bool empty() const { return values.empty(); }
    [[nodiscard]] float& at(int x, int y) { return values[index(x, y)]; }
    [[nodiscard]] const float& at(int x, int y) const { return values[index(x, y)]; }
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y - window.top) * window.width() + (x - window.left);
    }
    /// Counts, rather than searches, because that vectorises.
    template <class Test>
    [[nodiscard]] std::size_t count(Test test) const {
        unsigned sum = 0;
        for (const float value : values) sum += test(value);
        return sum;
    }
};

template <class Visit>
void forEachSample(const Window window, Visit visit) {
    for (int y = window.top; y < window.bottom; ++y) {
        for (int x = window.left; x < window.right; ++x) visit(x, y);
    }
}

/// The plane of `value(x, y)`.
template <class Value>
[[nodiscard]] Plane tabulated(const Window& window, Value value) {
    Plane plane(window);
    float* out = plane.values.data();
    forEachSample(window, [&](int x, int y) { *out++ = value(x, y); });
    return plane;
}

/// Copies the samples that both have.
void paste(const Plane& from, Plane& to);
/// Void where `plane` has no sample.
[[nodiscard]] Plane cropped(const Plane& plane, const Window& window);
/// A 3 x 3 binomial blur, one sample smaller on every side.
[[nodiscard]] Plane blurred(const Plane& plane);
/// `window` of the next finer level, interpolated. `coarse` must reach a sample beyond it.
[[nodiscard]] Plane doubled(const Plane& coarse, const Window& window);
/// The next coarser level: the mean of the samples that are not void, or 0 if most are 0, so that coasts stay put.
[[nodiscard]] Plane halved(const Plane& fine);

/// How many samples `distances` looks in each direction, and so takes off every side.
constexpr int sight = 6;
/// Metres to the nearest sample where `mask` is 1, not 0; at most `sight` times the lesser `spacing`.
[[nodiscard]] Plane distances(const Plane& mask, const osg::Vec2f& spacing);

}  // namespace farshore::sources::raster
