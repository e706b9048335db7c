#pragma once

#include <vector>

#include "components/world/model.hpp"

namespace farshore::world {

/// What things collide with. Three corners for each triangle: those of `Model::collision`, or else of its nearest level
/// without cut-outs and glows.
[[nodiscard]] std::vector<osg::Vec3f> solidTriangles(const Model& model);

}  // namespace farshore::world
