#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "components/world/source.hpp"
#include "components/world/stillwater.hpp"

namespace farshore::world {

/// How far each point of a grid is inside one lake's outline. The CPU and the GPU cut the lake by the same numbers.
struct LakeShape {
    static constexpr int stepsPerSpacing = 8;
    static constexpr int maxSide = 512;

    LakeShape(const Lake& lake, double unitsPerMetre);

    /// Bilinear, and negative outside. It stops growing at 127 steps.
    [[nodiscard]] double inside(const osg::Vec2d& point) const;

    core::Grid grid;                 ///< It reaches at least `margin` and a spacing past the outline.
    std::vector<std::int8_t> steps;  ///< Of a spacing / `stepsPerSpacing`.
    double margin;                   ///< The water goes on this far outside, so that the cut falls on dry land.
};

/// Where a world's sea, lakes and rivers are. It never changes, a copy is cheap, and any thread may ask it.
class Waters {
public:
    /// A river's water is this many times its width, so that its edges lie in its banks.
    static constexpr double riverOverlap = 1.3;

    explicit Waters(const WorldInfo& world);

    /// The highest of those that cover the point.
    [[nodiscard]] std::optional<StillWater> at(const osg::Vec2d& point) const;
    /// The same for each point of a grid, at a cost that follows its size and the waters that touch it.
    [[nodiscard]] std::vector<std::optional<StillWater>> over(const core::Grid& grid) const;
    [[nodiscard]] bool isEmpty() const { return !seaLevel && lakeLevels.empty() && rivers().empty(); }

    /// In the order of the world's lakes.
    [[nodiscard]] std::span<const LakeShape> lakeShapes() const;
    [[nodiscard]] std::span<const River> rivers() const;

    std::optional<double> seaLevel;
    std::vector<double> lakeLevels;

private:
    struct Shapes;
    std::shared_ptr<const Shapes> shapes_;
};

}  // namespace farshore::world
