#pragma once

#include <string>

#include "components/core/image.hpp"
#include "components/world/model.hpp"

namespace farshore::sources::assets {

/// What shows in place of a file that cannot be read: a magenta chequer, and a box of it one metre in radius.
[[nodiscard]] core::Image standInImage();
[[nodiscard]] world::Model standInModel(std::string name, float unitsPerMetre);

}  // namespace farshore::sources::assets
