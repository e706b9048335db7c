#pragma once

#include <span>

#include "components/world/model.hpp"

namespace farshore::sources::assets {

/// Adds a flat polygon of three corners or more to a part, as triangles. It may be concave, up to 1,024 corners.
void addPolygon(world::Part& part, std::span<const world::Vertex> corners);

}  // namespace farshore::sources::assets
