#pragma once

#include "components/sources/procedural/palette.hpp"

// The origin of each is at the water line.
namespace farshore::sources::procedural {

/// It runs south from its origin.
struct Jetty {
    float length = 48;
};

/// Its bow points south.
struct Boat {
    float length = 6;
    Color paint{1, 1, 1};
    bool sail = false;
};

[[nodiscard]] Mesh build(const Jetty& jetty, const Palette& palette);
[[nodiscard]] Mesh build(const Boat& boat, const Palette& palette);

}  // namespace farshore::sources::procedural
