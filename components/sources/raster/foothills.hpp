#pragma once

#include <osg/Vec2d>

namespace farshore::sources::raster {

/// The ground that is made up past the end of the data. All in metres.
struct Foothills {
    float foot = 0;    ///< The height at which they end.
    float relief = 0;  ///< From there to the data's furthest height.

    /// How far from the data they can reach.
    [[nodiscard]] float reach() const;
    /// `height` is the data's, carried smoothly over the `gap` to `point`. Detail finer than `spacing` is left out.
    [[nodiscard]] float at(const osg::Vec2d& point, float height, float gap, float spacing) const;
};

}  // namespace farshore::sources::raster
