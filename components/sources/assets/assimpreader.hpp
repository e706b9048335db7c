#pragma once

#include "components/sources/assets/library.hpp"

namespace farshore::sources::assets {

/// The Reader of OBJ, COLLADA, glTF and GLB.
[[nodiscard]] std::vector<world::Part> readWithAssimp(const ModelFile& file);

}  // namespace farshore::sources::assets
