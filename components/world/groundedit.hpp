#pragma once

#include "components/world/source.hpp"

namespace farshore::world {

/// One dab of a round brush on the ground. Lengths are in the world's units.
struct GroundEdit {
    enum class Kind : std::uint8_t {
        Raise,    ///< By `height`, which may be negative.
        Flatten,  ///< To `height`.
        Paint,    ///< With `layer`.
        Cut,      ///< Makes a hole of each quad whose middle is within the radius.
        Fill,     ///< Undoes that, and fills the source's own holes too.
    };

    Kind kind = Kind::Raise;
    osg::Vec2d centre;  ///< Within the world's area.
    double radius = 0;  ///< Above 0, and at most 2 km.
    double height = 0;
    LayerId layer = 0;
    float hardness = 0.5F;  ///< The share of the radius that gets the full strength. An S-curve leads to 0 at the rim.
    float strength = 1;     ///< From 0 to 1. Holes heed neither this nor the hardness.

    friend bool operator==(const GroundEdit&, const GroundEdit&) = default;
};

}  // namespace farshore::world
