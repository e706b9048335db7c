#pragma once

#include "components/world/source.hpp"

// Seamless ground. None has much contrast at the scale of its tile, which is what would show the repeats.
namespace farshore::sources::procedural {

[[nodiscard]] world::LayerImages paintGrass();
[[nodiscard]] world::LayerImages paintDryGrass();
[[nodiscard]] world::LayerImages paintForestFloor();
[[nodiscard]] world::LayerImages paintDirt();
[[nodiscard]] world::LayerImages paintSand();
[[nodiscard]] world::LayerImages paintRock();
[[nodiscard]] world::LayerImages paintScree();
[[nodiscard]] world::LayerImages paintSnow();

}  // namespace farshore::sources::procedural
