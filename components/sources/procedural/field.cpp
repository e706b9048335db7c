#include "components/sources/procedural/field.hpp"

#include <algorithm>
#include <span>

#include "components/core/random.hpp"

namespace farshore::sources::procedural {
namespace {

/// The four knots of a repeating line that one point is made from.
struct Tap {
    std::array<int, 4> knots;
    std::array<float, 4> weights;
};

std::vector<Tap> taps(int knots, int points, float shift) {
    std::vector<Tap> result;
    for (int i = 0; i < points; ++i) {
        const float position = static_cast<float>(i * knots) / points + shift;
        const auto at = static_cast<int>(position);
        result.push_back(
            {{(at + knots - 1) % knots, at % knots, (at + 1) % knots, (at + 2) % knots}, splineWeights(position - at)});
    }
    return result;
}

/// Stretches a repeating lattice, `columns` wide, over the field and adds it. `shift` is in knots.
void addSpline(Field& field, std::span<const float> knots, int columns, float shift) {
    const int side = field.side;
    const int rows = static_cast<int>(knots.size()) / columns;
    const std::vector<Tap> across = taps(columns, side, shift);
    std::vector<float> lines(static_cast<std::size_t>(rows) * side);
    float* out = lines.data();
    for (int row = 0; row < rows; ++row) {
        const float* line = &knots[row * columns];
        for (const auto& [at, w] : across) {
            *out++ = line[at[0]] * w[0] + line[at[1]] * w[1] + line[at[2]] * w[2] + line[at[3]] * w[3];
        }
    }
    out = field.values.data();
    for (const Tap& tap : taps(rows, side, shift)) {
        for (int i = 0; i < 4; ++i) {
            const float* line = &lines[tap.knots[i] * side];
            const float weight = tap.weights[i];
            for (int x = 0; x < side; ++x) out[x] += line[x] * weight;
        }
        out += side;
    }
}

}  // namespace

Field resampled(const Field& field, int side) {
    Field result(side);
    addSpline(result, field.values, field.side, 0);
    return result;
}

Field blurred(Field field, int radius) {
    const int side = field.side;
    const float share = 1.0F / (2 * radius + 1);
    Field upright(side);
    for (int y = 0; y < side; ++y) {
        float* out = &upright(0, y);
        for (int row = y - radius; row <= y + radius; ++row) {
            const float* line = &field(0, row);
            for (int x = 0; x < side; ++x) out[x] += line[x] * share;
        }
        double sum = 0;
        for (int x = -radius; x <= radius; ++x) sum += upright(x, y);
        for (int x = 0; x < side; ++x) {
            field(x, y) = static_cast<float>(sum) * share;
            sum += upright(x + radius + 1, y) - upright(x - radius, y);
        }
    }
    return field;
}

Field clouds(int side, std::uint64_t seed, const Clouds& shape) {
    constexpr float splineDeviation = 0.277F;  // Of a spline through knots spread evenly from -1 to 1.
    float power = 0;
    for (int octave = 0; octave < shape.octaves; ++octave) power = power * shape.gain * shape.gain + 1;

    Field field(side);
    core::Random random(seed);
    float strength = 1 / (splineDeviation * std::sqrt(power));
    for (int octave = 0; octave < shape.octaves; ++octave, strength *= shape.gain) {
        const int columns = std::min(side, shape.across << octave);
        std::vector<float> knots(static_cast<std::size_t>(columns) * std::min(side, shape.up << octave));
        for (float& knot : knots) knot = random.between(-strength, strength);
        addSpline(field, knots, columns, random.unit());
    }
    return field;
}

}  // namespace farshore::sources::procedural
