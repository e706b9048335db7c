#pragma once

#include "components/sources/assets/library.hpp"

namespace farshore::sources::assets {

/// The Reader of Wavefront OBJ. Assimp's clears 32 MiB for each file, which takes longer than reading most models.
[[nodiscard]] Contents readObj(const ModelFile& file);

}  // namespace farshore::sources::assets
