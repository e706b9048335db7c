#pragma once

#include <osg/Vec2d>

namespace farshore::world {

/// The still water over a point, whether or not the ground is above it.
struct StillWater {
    enum class Kind { Sea, Lake, River };

    Kind kind = Kind::Sea;
    double level = 0;
    osg::Vec2d flow;  ///< In units a second.
};

}  // namespace farshore::world
