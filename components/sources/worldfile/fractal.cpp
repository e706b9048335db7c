#include "components/sources/worldfile/fractal.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "components/core/random.hpp"

namespace farshore::sources::worldfile {
namespace {

constexpr double octaveRatio = 2.3;
constexpr double finestMetres = 1.5;
constexpr float octaveDeviation = 0.176F;  // Of one octave at strength 1.

/// Looking gradients up is several times as quick as hashing them. An octave repeats after this many cells, but no two
/// octaves repeat together.
constexpr std::int64_t period = 128;

/// The lattice's gradients, with the first row and column again at the end.
struct Gradients {
    std::array<std::array<osg::Vec2f, period + 1>, period + 1> rows;

    Gradients() {
        for (int y = 0; y <= period; ++y) {
            for (int x = 0; x <= period; ++x) {
                core::Random random(core::hash(x % period, y % period, 0));
                rows[y][x] = {random.between(-1, 1), random.between(-1, 1)};
            }
        }
    }
};

const auto& gradientRows() {
    static const Gradients gradients;
    return gradients.rows;
}

}  // namespace

inline Fractal::Step Fractal::Octave::locate(double metres, int axis) const {
    const double place = metres * perMetre + shift[axis];
    const auto cell = static_cast<std::int64_t>(place);
    const auto t = static_cast<float>(place - static_cast<double>(cell));
    return {static_cast<int>(cell & (period - 1)), t, t * t * t * (t * (t * 6 - 15) + 10)};
}

inline osg::Vec2f Fractal::Step::across(const osg::Vec2f* gradients) const {
    const osg::Vec2f west = osg::componentMultiply(gradients[cell], {offset, 1});
    const osg::Vec2f east = osg::componentMultiply(gradients[cell + 1], {offset - 1, 1});
    return west + (east - west) * fade;
}

inline float Fractal::Step::between(const osg::Vec2f& south, const osg::Vec2f& north) const {
    return (south.x() + south.y() * offset) * (1 - fade) + (north.x() + north.y() * (offset - 1)) * fade;
}

Fractal::Fractal(const Shape& shape, std::uint64_t seed) {
    core::Random random(seed);
    float variance = 0;
    const auto add = [&](double metres, float strength) {
        constexpr double farEast = 0x1p28;  // Keeps places positive, so that truncating rounds them down.
        const auto shift = [&] { return farEast + random.unit() * period; };
        octaves_.push_back({1 / metres, osg::Vec2d{shift(), shift()}, strength});
        variance += strength * strength;
    };
    if (shape.clustering > 0) add(shape.metres * 8, shape.clustering);
    float strength = 1;
    for (double metres = shape.metres; strength == 1 || metres >= finestMetres; metres /= octaveRatio) {
        add(metres, strength);
        strength *= shape.gain;
    }
    float finerVariance = 1;
    for (Octave& octave : octaves_) {
        const float deviation = octave.strength / std::sqrt(variance);
        finerVariance -= deviation * deviation;
        octave.strength = deviation / octaveDeviation;
        octave.finerDeviation = std::sqrt(std::max(0.0F, finerVariance));
    }
}

float Fractal::at(const osg::Vec2d& point, float low, float high) const {
    const auto& rows = gradientRows();
    float sum = 0;
    for (const Octave& octave : octaves_) {
        const Step x = octave.locate(point.x(), 0);
        const Step y = octave.locate(point.y(), 1);
        sum += octave.strength * y.between(x.across(rows[y.cell].data()), x.across(rows[y.cell + 1].data()));
        const float reach = 3 * octave.finerDeviation;
        if (sum + reach < low || sum - reach > high) break;
    }
    return sum;
}

FractalRows::FractalRows(const Fractal& fractal, const core::Grid& grid) : grid_(grid) {
    float hiddenVariance = 0;
    for (Fractal::Octave shape : fractal.octaves_) {
        const auto shown = static_cast<float>(core::smoothstep(0.8, 0.35, grid.spacing * shape.perMetre));
        const float deviation = shape.strength * octaveDeviation;
        hiddenVariance += deviation * deviation * (1 - shown * shown);
        shape.strength *= shown;
        if (shown > 0) octaves_.push_back({shape});
    }
    hiddenDeviation_ = std::sqrt(hiddenVariance);
}

std::span<const float> FractalRows::row(int row) {
    if (std::exchange(row_, row) != row) {
        values_.assign(grid_.side, 0);
        for (Octave& octave : octaves_) add(octave, grid_.point(0, row).y());
    }
    return values_;
}

void FractalRows::Octave::trace(int latticeRow, Curves& curves) const {
    const osg::Vec2f* gradients = gradientRows()[latticeRow].data();
    curves.value.resize(columns.size());
    curves.rise.resize(columns.size());
    for (std::size_t x = 0; x < columns.size(); ++x) {
        const osg::Vec2f curve = columns[x].across(gradients);
        curves.value[x] = curve.x();
        curves.rise[x] = curve.y();
    }
}

void FractalRows::add(Octave& octave, double metresNorth) {
    for (auto x = static_cast<int>(octave.columns.size()); x < grid_.side; ++x) {
        octave.columns.push_back(octave.shape.locate(grid_.point(x, 0).x(), 0));
    }
    const Fractal::Step y = octave.shape.locate(metresNorth, 1);
    if (y.cell != octave.southRow) {
        std::swap(octave.south, octave.north);
        if (y.cell - 1 != octave.southRow) octave.trace(y.cell, octave.south);
        octave.trace(y.cell + 1, octave.north);
        octave.southRow = y.cell;
    }
    const float strength = octave.shape.strength;
    const Curves& south = octave.south;
    const Curves& north = octave.north;
    for (std::size_t x = 0; x < values_.size(); ++x) {
        values_[x] += strength * y.between({south.value[x], south.rise[x]}, {north.value[x], north.rise[x]});
    }
}

}  // namespace farshore::sources::worldfile
