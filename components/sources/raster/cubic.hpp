#pragma once

#include <array>
#include <cstring>

#include "components/sources/raster/plane.hpp"

namespace farshore::sources::raster {

/// The bicubic surface between four samples. It passes through them, and shares its slopes with its neighbours.
/// Slopes come from five samples and are close to a spline's: Catmull-Rom's three leave the grid in the shading.
/// They are held to three times the gentler side's, so that flat ground stays flat beside a cliff.
class Patch {
public:
    Patch() = default;

    /// From sample (`x`, `y`) to the next in each direction. Reads two more all round.
    Patch(const Plane& plane, int x, int y) {
        const auto fourColumns = [&](int left) {
            std::array<Lanes, 6> rows;
            for (int row = 0; row < 6; ++row) std::memcpy(&rows[row], &plane.at(left, y - 2 + row), sizeof(Lanes));
            return transposed(through(rows));
        };
        const std::array<Lanes, 4> west = fourColumns(x - 2);
        const std::array<Lanes, 4> east = fourColumns(x);
        terms_ = through({west[0], west[1], west[2], west[3], east[2], east[3]});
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
    static Lanes size(Lanes a) { return most(a, -a); }

    /// At the sample between the middle two of four steps.
    static Lanes slope(Lanes a, Lanes b, Lanes c, Lanes d) {
        const Lanes limit = 3 * least(size(b) + size(a), size(c) + size(d));
        return most(least((b + c) * 0.625F - (a + d) * 0.125F, limit), -limit);
    }

    /// The middle two of six values in a row, and the slopes there.
    static std::array<Lanes, 4> through(const std::array<Lanes, 6>& p) {
        const std::array<Lanes, 5> step{p[1] - p[0], p[2] - p[1], p[3] - p[2], p[4] - p[3], p[5] - p[4]};
        return {p[2], p[3], slope(step[0], step[1], step[2], step[3]), slope(step[1], step[2], step[3], step[4])};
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
