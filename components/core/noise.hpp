#pragma once

#include <cmath>
#include <cstdint>

#include "components/core/random.hpp"

namespace farshore::core {

/// Gradient noise from about -1 to 1, with features one unit wide. It repeats every `period` units, if above 0.
[[nodiscard]] inline float noise(double x, double y, std::uint64_t seed, std::int64_t period = 0) {
    const double west = std::floor(x);
    const double south = std::floor(y);
    const auto u = static_cast<float>(x - west);
    const auto v = static_cast<float>(y - south);
    const auto wrap = [period](double line, int step) {
        const auto index = static_cast<std::int64_t>(line) + step;
        return period > 0 ? (index % period + period) % period : index;
    };
    const auto corner = [&](int east, int north) {
        const std::uint64_t bits = hash(wrap(west, east), wrap(south, north), seed);
        return static_cast<std::int16_t>(bits) * (u - east) + static_cast<std::int16_t>(bits >> 16) * (v - north);
    };
    const auto blend = [](float a, float b, float t) { return a + (b - a) * t * t * t * (t * (t * 6 - 15) + 10); };
    return blend(blend(corner(0, 0), corner(1, 0), u), blend(corner(0, 1), corner(1, 1), u), v) * (1.6F / 32768);
}

/// Octaves of noise, each half as wide and `gain` times as strong as the last; from about -1 to 1.
[[nodiscard]] inline float fractalNoise(double x, double y, std::uint64_t seed, int octaves, std::int64_t period = 0,
                                        float gain = 0.5F) {
    float sum = 0;
    float strength = 1;
    for (int octave = 0; octave < octaves; ++octave, x *= 2, y *= 2, period *= 2, strength *= gain) {
        sum += strength * noise(x, y, seed + octave, period);
    }
    return sum * std::sqrt(1 - gain * gain);
}

}  // namespace farshore::core
