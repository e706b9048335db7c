#pragma once

#include "components/sources/raster/foothills.hpp"
#include "components/sources/raster/voids.hpp"

namespace farshore::sources::raster {

/// A raster's samples, and what holds for the ground all over it. Heights and lengths are in metres.
struct Survey {
    Survey(Samples data, const osg::Vec2f& pixelSize, std::optional<double> seaLevel);

    Samples samples;
    OpenVoids openVoids;
    osg::Vec2f spacing;  ///< Of level 0, along its rows and down its columns.
    bool allVoid = false;
    float lowest = 0;
    float highest = 0;
    std::optional<float> flatSea;  ///< The level of a sea that needs a bed: the data has no depths to speak of.
    float floor = 0;               ///< The height of all that is far from the data.
    Foothills foothills;
    double margin = 0;  ///< From the raster's edge to where there is only floor.
    Window domain;      ///< The raster and its margin, at level 0.
    int topLevel = 0;   ///< So coarse that a sample sees the whole domain.

    [[nodiscard]] osg::Vec2f spacingAt(int level) const { return spacing * static_cast<float>(1 << level); }
    [[nodiscard]] float leastSpacingAt(int level) const { return std::min(spacingAt(level).x(), spacingAt(level).y()); }
};

}  // namespace farshore::sources::raster
