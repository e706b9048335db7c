#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "components/core/geometry.hpp"

namespace farshore::sources::worldfile {

/// Noise over the map with mean 0 and standard deviation 1, from its widest features down to about two metres.
class Fractal {
public:
    /// `gain`, below 1, is each octave's strength over that of the wider one before it.
    Fractal(double widestMetres, float gain, std::uint64_t seed);

    /// Leaves out the fine octaves once they cannot bring the value back to between `low` and `high`.
    [[nodiscard]] float at(const osg::Vec2d& point, float low = std::numeric_limits<float>::lowest(),
                           float high = std::numeric_limits<float>::max()) const;

private:
    friend class FractalRows;

    struct Octave {
        double perMetre;
        osg::Vec2d shift;  ///< Keeps the octaves' lattices apart.
        std::uint64_t seed;
        float strength;
        float finerDeviation;  ///< Of all the octaves after this one.
    };
    std::vector<Octave> octaves_;
};

/// A Fractal along the rows of a grid, without the octaves that are too fine for it.
///
/// Between two rows of an octave's lattice, gradient noise is a weighted sum of four curves of x alone. Keeping those
/// curves leaves four multiply-adds for each point and octave.
class FractalRows {
public:
    FractalRows(const Fractal& fractal, const core::Grid& grid);

    /// Good until another row is asked for. Quickest from south to north.
    [[nodiscard]] std::span<const float> row(int row);
    /// The standard deviation of what was left out.
    [[nodiscard]] float hiddenDeviation() const { return hiddenDeviation_; }

private:
    /// The noise on one row of the lattice, and how fast it rises northwards there.
    struct Curves {
        std::vector<float> value;
        std::vector<float> rise;
    };
    struct Column {
        int cell;  ///< Counted from `firstCell`.
        float offset;
        float fade;
    };
    struct Octave {
        Fractal::Octave shape;
        std::int64_t firstCell = 0;
        std::vector<Column> columns;
        std::int64_t southRow = std::numeric_limits<std::int64_t>::min();
        Curves south;
        Curves north;
    };

    void layOutColumns(Octave& octave) const;
    void trace(const Octave& octave, std::int64_t latticeRow, Curves& curves);
    void add(Octave& octave, double y);

    core::Grid grid_;
    std::vector<Octave> octaves_;
    float hiddenDeviation_ = 0;
    int row_ = -1;
    std::vector<float> values_;
    std::vector<std::uint32_t> gradients_;
};

}  // namespace farshore::sources::worldfile
