#pragma once

#include <optional>
#include <span>
#include <vector>

#include <osg/Vec2f>

#include "components/sources/worldfile/beds.hpp"
#include "components/sources/worldfile/fractal.hpp"

// What rules ask of the ground: at one point for scattering, and along the rows of a grid for painting.
namespace farshore::sources::worldfile {

/// The ground that rules apply to.
struct Land {
    const Beds& heights;
    std::optional<double> seaLevel;
    /// Pushes the edges of every range to and fro. They share it, so ranges that meet stay together.
    Fractal raggedness{{900, 0.85F}, 1};
};

struct Bounds {
    float low = 0;
    float high = 0;

    [[nodiscard]] bool contains(float value) const { return low <= value && value <= high; }
    [[nodiscard]] bool overlaps(Bounds other) const { return low <= other.high && other.low <= high; }
};

[[nodiscard]] Bounds boundsOf(std::span<const float> values);

/// One point. It works out each fact when first asked.
class Site {
public:
    Site(const Land& land, const osg::Vec2d& point) : land_(land), point_(point) {}

    [[nodiscard]] const osg::Vec2d& point() const { return point_; }
    [[nodiscard]] float height() { return height_ ? *height_ : height_.emplace(land_.heights.at(point_)); }
    /// Metres of rise for each metre east and north.
    [[nodiscard]] osg::Vec2f gradient();
    [[nodiscard]] float slopeDegrees() { return slope_ ? *slope_ : slope_.emplace(measureSlope()); }
    [[nodiscard]] float raggedness();

private:
    [[nodiscard]] float measureSlope();

    const Land& land_;
    osg::Vec2d point_;
    std::optional<float> height_;
    std::optional<osg::Vec2f> gradient_;
    std::optional<float> slope_;
    std::optional<float> raggedness_;
};

/// One row of a grid at a time, so that all the work on it stays in the processor's first cache.
class SiteRows {
public:
    /// One measure of the ground along the row.
    struct Measure {
        std::span<const float> values;
        std::span<const float> blur;  ///< How much it changes from one point to the next.
        Bounds bounds;                ///< With the blur.
    };

    SiteRows(const Land& land, const core::Grid& grid);

    void moveTo(int row);

    [[nodiscard]] const core::Grid& grid() const { return grid_; }
    [[nodiscard]] int row() const { return row_; }
    /// Null unless a lake or a river may touch the row.
    [[nodiscard]] const Beds* beds() const { return rowNearWater_ ? &beds_ : nullptr; }
    /// Whether the whole grid is at one height.
    [[nodiscard]] bool isLevel() const;
    [[nodiscard]] std::vector<float> allHeights() const;
    [[nodiscard]] const Measure& height() const { return height_; }
    [[nodiscard]] const Measure& slopeDegrees() const { return slope_; }
    [[nodiscard]] FractalRows& raggedness() { return raggedness_; }

private:
    [[nodiscard]] const float* heightsOf(int row) const { return &bordered_[borderedGrid_.index(1, row + 1)]; }

    const Beds& beds_;
    bool rowNearWater_ = false;
    core::Grid grid_;
    core::Grid borderedGrid_;  ///< One point wider all round, so that slopes agree with the neighbours'.
    std::vector<float> bordered_;
    int row_ = 0;
    std::vector<float> rises_;
    std::vector<float> slopes_;
    std::vector<float> zeros_;
    Measure height_;
    Measure slope_;
    FractalRows raggedness_;
};

}  // namespace farshore::sources::worldfile
