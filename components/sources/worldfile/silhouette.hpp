#pragma once

#include <osg/Vec3f>

#include "components/world/model.hpp"

namespace farshore::sources::worldfile {

/// A model as a speck, seen from above and from the sides.
struct Silhouette {
    float area = 0;    ///< How much it hides, in square metres.
    osg::Vec3f color;  ///< Of the surface that shows, unlit: sRGB from 0 to 1.
};

[[nodiscard]] Silhouette silhouetteOf(const world::Model& model);

}  // namespace farshore::sources::worldfile
