#pragma once

#include "components/sources/procedural/field.hpp"

namespace farshore::sources::procedural {

/// Land before the rain. The fields have one side, of at least 64, and sea all round their edge.
struct Uplift {
    double width = 0;  ///< In metres.
    Field steepness;   ///< Rise over run of a slope that no stream cuts; 0 at sea.
    Field resistance;  ///< From 0 to 1: the share of that steepness that even a river keeps.
    Field outlets;     ///< At sea, the height that the land beside it starts from.
};

struct Eroded {
    Field heights;
    Field catchments;  ///< The square metres that drain through each point.
};

/// Land in balance with its rivers: the more ground drains through a point, the gentler it slopes.
/// Heights and drainage are found from each other in turn, on finer and finer grids, so valleys branch.
[[nodiscard]] Eroded erode(const Uplift& uplift);

}  // namespace farshore::sources::procedural
