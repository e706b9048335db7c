#pragma once

#include <osg/Vec3f>

#include "components/world/model.hpp"

namespace farshore::sources::canopy {

/// A model as a speck, seen from above and from the sides.
struct Silhouette {
    float area = 0;    ///< How much it hides, in square units.
    osg::Vec3f color;  ///< Of the surface that shows, unlit: sRGB from 0 to 1.
};

[[nodiscard]] Silhouette silhouetteOf(const world::Model& model);

/// How far it reaches from its origin, seen from above.
[[nodiscard]] float spreadOf(const world::Model& model);

}  // namespace farshore::sources::canopy
