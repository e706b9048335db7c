#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "components/core/tile.hpp"
#include "components/world/waters.hpp"

namespace farshore::water {

/// What calms the water at one point, in metres. All are 0 on dry ground.
struct Sounding {
    static constexpr double deepest = 64;
    static constexpr double furthest = 777.24;
    static constexpr double furthestWaterline = 6.3;

    double depth = 0;
    double fromShore = 0;      ///< From dry ground, on a lattice of four height intervals. It stops at the open reach.
    double fromWaterline = 0;  ///< The same close by, and finer.

    /// In 16, 10 and 6 bits, as water/shore.glsl reads them.
    [[nodiscard]] std::uint32_t packed() const;
    [[nodiscard]] static Sounding unpacked(std::uint32_t word);
};

/// Measures a world's water against its ground. Any thread may ask it. It follows a source that announces its changes;
/// after any other change, make another.
class Shore {
public:
    Shore(std::shared_ptr<const world::WorldSource> worldSource, world::Waters worldWaters, double reachMetres);

    /// Packed. The grid is part of a lattice through the origin, of 2^n height intervals. A point's answer does not
    /// depend on which part.
    [[nodiscard]] std::vector<std::uint32_t> measure(const core::Grid& grid) const;
    /// Between the points of the finest lattice. It measures the cell, unless it has lately.
    [[nodiscard]] Sounding at(const osg::Vec2d& point) const;

    const std::shared_ptr<const world::WorldSource> source;
    const world::Waters waters;
    const double reach;

private:
    using Cell = std::shared_ptr<const std::vector<std::uint32_t>>;
    struct Kept {
        Cell cell;
        std::uint64_t lastUse;
    };

    [[nodiscard]] std::vector<float> depthsOver(const core::Grid& grid) const;
    [[nodiscard]] Cell cellOf(const core::Tile& tile, const core::Grid& grid) const;

    void forget(const core::Rect& changed);

    mutable std::mutex mutex_;
    mutable std::map<core::Tile, Kept> kept_;
    mutable std::uint64_t uses_ = 0;
    std::uint64_t changes_ = 0;
    world::Subscription subscription_;  ///< Last, so that it ends first.
};

}  // namespace farshore::water
