#include "components/sources/worldfile/fractal.hpp"

#include <cmath>
#include <utility>

#include "components/core/noise.hpp"

namespace farshore::sources::worldfile {
namespace {

constexpr double octaveRatio = 2.3;
constexpr double finestMetres = 1.5;
constexpr float noiseDeviation = 0.282F;  // Of core::noise.

// These three spell out core::noise; a test holds them to it.
float fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

float eastward(std::uint32_t gradient) {
    return static_cast<std::int16_t>(gradient) * (1.6F / 32768);
}

float northward(std::uint32_t gradient) {
    return eastward(gradient >> 16);
}

}  // namespace

Fractal::Fractal(double widestMetres, float gain, std::uint64_t seed) {
    core::Random random(seed);
    float variance = 0;
    float strength = 1;
    for (double width = widestMetres; octaves_.empty() || width >= finestMetres; width /= octaveRatio) {
        octaves_.push_back({1 / width, osg::Vec2d{random.unit(), random.unit()}, random.bits(), strength});
        variance += strength * strength;
        strength *= gain;
    }
    float finerVariance = 1;
    for (Octave& octave : octaves_) {
        const float deviation = octave.strength / std::sqrt(variance);
        finerVariance -= deviation * deviation;
        octave.strength = deviation / noiseDeviation;
        octave.finerDeviation = std::sqrt(std::max(0.0F, finerVariance));
    }
}

float Fractal::at(const osg::Vec2d& point, float low, float high) const {
    float sum = 0;
    for (const Octave& octave : octaves_) {
        const osg::Vec2d place = point * octave.perMetre + octave.shift;
        sum += octave.strength * core::noise(place.x(), place.y(), octave.seed);
        const float reach = 3 * octave.finerDeviation;
        if (sum + reach < low || sum - reach > high) break;
    }
    return sum;
}

FractalRows::FractalRows(const Fractal& fractal, const core::Grid& grid) : grid_(grid) {
    float hiddenVariance = 0;
    for (Fractal::Octave shape : fractal.octaves_) {
        const auto shown = static_cast<float>(core::smoothstep(0.8, 0.35, grid.spacing * shape.perMetre));
        const float deviation = shape.strength * noiseDeviation;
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

void FractalRows::layOutColumns(Octave& octave) const {
    octave.columns.reserve(grid_.side);
    for (int column = 0; column < grid_.side; ++column) {
        const double x = grid_.point(column, 0).x() * octave.shape.perMetre + octave.shape.shift.x();
        const auto cell = static_cast<std::int64_t>(std::floor(x));
        if (column == 0) octave.firstCell = cell;
        const auto offset = static_cast<float>(x - static_cast<double>(cell));
        octave.columns.push_back({static_cast<int>(cell - octave.firstCell), offset, fade(offset)});
    }
}

void FractalRows::trace(const Octave& octave, std::int64_t latticeRow, Curves& curves) {
    gradients_.resize(octave.columns.back().cell + 2);
    std::int64_t cell = octave.firstCell;
    for (std::uint32_t& gradient : gradients_) {
        gradient = static_cast<std::uint32_t>(core::hash(cell++, latticeRow, octave.shape.seed));
    }
    curves.value.resize(grid_.side);
    curves.rise.resize(grid_.side);
    for (std::size_t x = 0; x < octave.columns.size(); ++x) {
        const Column column = octave.columns[x];
        const std::uint32_t west = gradients_[column.cell];
        const std::uint32_t east = gradients_[column.cell + 1];
        const auto across = [&](float a, float b) { return a + (b - a) * column.fade; };
        curves.value[x] = across(eastward(west) * column.offset, eastward(east) * (column.offset - 1));
        curves.rise[x] = across(northward(west), northward(east));
    }
}

void FractalRows::add(Octave& octave, double y) {
    if (octave.columns.empty()) layOutColumns(octave);
    y = y * octave.shape.perMetre + octave.shape.shift.y();
    const auto southRow = static_cast<std::int64_t>(std::floor(y));
    if (southRow != octave.southRow) {
        std::swap(octave.south, octave.north);
        if (southRow != octave.southRow + 1) trace(octave, southRow, octave.south);
        trace(octave, southRow + 1, octave.north);
        octave.southRow = southRow;
    }
    const auto offset = static_cast<float>(y - static_cast<double>(southRow));
    const float ofNorth = octave.shape.strength * fade(offset);
    const float ofSouth = octave.shape.strength - ofNorth;
    for (std::size_t x = 0; x < values_.size(); ++x) {
        values_[x] += ofSouth * (octave.south.value[x] + octave.south.rise[x] * offset) +
                      ofNorth * (octave.north.value[x] + octave.north.rise[x] * (offset - 1));
    }
}

}  // namespace farshore::sources::worldfile
