#pragma once

#include "components/sources/procedural/palette.hpp"

namespace farshore::sources::procedural {

/// A boulder, sunk a third of the way into the ground.
struct Rock {
    Point radii{1, 1, 1};
    std::uint64_t seed = 0;
};

[[nodiscard]] Mesh build(const Rock& rock, const Palette& palette);

}  // namespace farshore::sources::procedural
