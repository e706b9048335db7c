#pragma once

#include "components/sources/raster/samples.hpp"

namespace farshore::sources::raster {

/// Tells the voids where the world ends from the holes in it. The first are large, and reach the edge or the sea.
class OpenVoids {
public:
    OpenVoids(const Samples& samples, std::optional<double> seaLevel);

    /// Whether a void sample of a level lies in one, or outside the raster.
    [[nodiscard]] bool contain(int level, int x, int y) const {
        if (!raster_.coarser(level).contains(x, y)) return true;
        return level >= level_ ? mask_.at(x << (level - level_), y << (level - level_)) > 0
                               : mask_.at(x >> (level_ - level), y >> (level_ - level)) > 0;
    }

private:
    Window raster_;
    int level_ = 0;
    Plane mask_;
};

}  // namespace farshore::sources::raster
