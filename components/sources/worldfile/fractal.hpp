#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include <osg/Vec2f>

#include "components/core/geometry.hpp"

namespace farshore::sources::worldfile {

/// Noise over the map with mean 0 and standard deviation 1, with detail down to about two metres.
class Fractal {
public:
    struct Shape {
        double metres = 1;     ///< How wide its main features are.
        float gain = 0.5F;     ///< Each octave's strength over that of the wider one before it; below 1.
        float clustering = 0;  ///< The strength of one much wider octave, which makes regions differ.
    };

    Fractal(const Shape& shape, std::uint64_t seed);

    /// Leaves out the fine octaves once they cannot bring the value back to between `low` and `high`.
    [[nodiscard]] float at(const osg::Vec2d& point, float low = std::numeric_limits<float>::lowest(),
                           float high = std::numeric_limits<float>::max()) const;

private:
    friend class FractalRows;

    /// A place along one axis of an octave's lattice.
    struct Step {
        int cell;
        float offset;
        float fade;

        /// The noise here on one row of the lattice, and how fast it rises northwards.
        [[nodiscard]] osg::Vec2f across(const osg::Vec2f* gradients) const;
        /// The noise here, from `across` on the rows to either side.
        [[nodiscard]] float between(const osg::Vec2f& south, const osg::Vec2f& north) const;
    };
    struct Octave {
        double perMetre;
        osg::Vec2d shift;
        float strength;
        float finerDeviation;  ///< Of all the octaves after this one.

        [[nodiscard]] Step locate(double metres, int axis) const;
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
    /// `Step::across` for every column.
    struct Curves {
        std::vector<float> value;
        std::vector<float> rise;
    };
    struct Octave {
        Fractal::Octave shape;
        std::vector<Fractal::Step> columns;
        std::optional<int> southRow;
        Curves south;
        Curves north;

        void trace(int latticeRow, Curves& curves) const;
    };

    void add(Octave& octave, double metresNorth);

    core::Grid grid_;
    std::vector<Octave> octaves_;
    float hiddenDeviation_ = 0;
    int row_ = -1;
    std::vector<float> values_;
};

}  // namespace farshore::sources::worldfile
