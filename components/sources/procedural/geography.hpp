#pragma once

#include <osg/Vec2f>

#include "components/sources/procedural/erosion.hpp"

namespace farshore::sources::procedural {

/// The island's plan: where its coast, cliffs and mountains are. Its fields are centred on the origin.
struct Geography {
    static constexpr int side = 1024;
    static constexpr float spacing = 8;  ///< Metres.
    static constexpr float halfWidth = side * spacing / 2;

    Field inland{side};  ///< About how many metres from the coast; negative at sea.
    Field wild{side};    ///< 0 in the village, 1 away from it.
    Field rocks{side};   ///< 1 on a stack, and 0 a little way from it.
    Uplift uplift{side * spacing, Field(side), Field(side), Field(side)};

    [[nodiscard]] static osg::Vec2f point(int x, int y) { return {x * spacing - halfWidth, y * spacing - halfWidth}; }
};

[[nodiscard]] Geography planIsland();

}  // namespace farshore::sources::procedural
