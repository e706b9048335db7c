#pragma once

#include <span>
#include <vector>

#include "components/objects/selection.hpp"

namespace farshore::objects {

/// The lamps that objects hold, all round an eye. Each fades out before the distance at which its object may be
/// missing from the chunks, and that does not depend on how the object is batched.
[[nodiscard]] std::vector<world::Lamp> lampsOf(std::span<const Shown> shown, const osg::Vec3d& eye,
                                               const settings::Terrain& settings, double cellSize,
                                               const world::ObjectEditTree& edits);

}  // namespace farshore::objects
