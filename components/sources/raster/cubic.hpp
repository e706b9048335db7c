#pragma once

#include <array>
#include <cstring>

#include "components/sources/raster/plane.hpp"

namespace farshore::sources::raster {

/// The bicubic surface between four samples. It passes through them, and shares its slopes with its neighbours.
/// Slopes are Catmull-Rom's, held to three times the gentler side's, so that flat ground stays flat beside a cliff.
class Patch {
public:
    Patch() = default;

    /// From sample (`x`, `y`) to the next in each direction. Reads one more all round.
    Patch(const Plane& plane, int x, int y) {
        std::array<Lanes, 4> rows;
        for (int row = 0; row < 4; ++row) std::memcpy(&rows[row], &plane.at(x - 1, y - 1 + row), sizeof(Lanes));
        terms_ = through(transposed(through(rows)));
    }

    /// `u` and `v` run from 0 to 1.
    [[nodiscard]] float at(float u, float v) const {
        const Lanes down = terms_[0] + (terms_[1] - terms_[0]) * (u * u * (3 - 2 * u)) +
                           (terms_[2] * (1 - u) - terms_[3] * u) * (u * (1 - u));
        return down[0] + (down[1] - down[0]) * (v * v * (3 - 2 * v)) +
               (down[2] * (1 - v) - down[3] * v) * (v * (1 - v));
    }

private:
    using Lanes [[gnu::vector_size(16)]] = float;

    static Lanes least(Lanes a, Lanes b) { return a < b ? a : b; }
    static Lanes most(Lanes a, Lanes b) { return a > b ? a : b; }

    static Lanes slope(Lanes before, Lanes after) {
        const Lanes limit = 3 * least(most(before, -before), most(after, -after));
        return most(least((before + after) / 2, limit), -limit);
    }

    /// The middle two of four values in a row, and the slopes there.
    static std::array<Lanes, 4> through(const std::array<Lanes, 4>& p) {
        return {p[1], p[2], slope(p[1] - p[0], p[2] - p[1]), slope(p[2] - p[1], p[3] - p[2])};
    }

    static std::array<Lanes, 4> transposed(std::array<Lanes, 4> m) {
        for (int pass = 0; pass < 2; ++pass) {
            m = {__builtin_shufflevector(m[0], m[2], 0, 4, 1, 5), __builtin_shufflevector(m[0], m[2], 2, 6, 3, 7),
                 __builtin_shufflevector(m[1], m[3], 0, 4, 1, 5), __builtin_shufflevector(m[1], m[3], 2, 6, 3, 7)};
        }
        return m;
    }

    std::array<Lanes, 4> terms_{};
};

}  // namespace farshore::sources::raster
