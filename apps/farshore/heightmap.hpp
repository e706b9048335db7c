#pragma once

#include <vector>

#include "components/world/source.hpp"

namespace farshore::app {

/// A square of a world's heights, read once and then quick to ask.
struct HeightMap {
    core::Grid grid;
    std::vector<float> heights;

    /// Between the samples it is interpolated; beyond them it is that of the nearest edge.
    [[nodiscard]] double at(const osg::Vec2d& point) const;
};

[[nodiscard]] HeightMap readMap(const world::WorldSource& source, const osg::Vec2d& centre, double width, int side);

/// The ground's height, or the sea's where that is higher.
[[nodiscard]] inline double surfaceOver(double ground, const world::WorldInfo& info) {
    return std::max(ground, info.seaLevel.value_or(ground));
}

/// Whether ground of this height at this point is part of the data, and dry.
[[nodiscard]] inline bool isLand(const osg::Vec2d& point, double ground, const world::WorldInfo& info) {
    return info.area.contains(point) && (!info.seaLevel || ground > *info.seaLevel);
}

/// The longer side of the data.
[[nodiscard]] inline double widthOf(const world::WorldInfo& info) {
    return std::max({info.area.size().x(), info.area.size().y(), info.cellSize});
}

}  // namespace farshore::app
