#pragma once

#include "components/sources/assets/library.hpp"

namespace farshore::sources::assets {

/// The Reader of COLLADA, glTF and GLB.
[[nodiscard]] Contents readWithAssimp(const ModelFile& file);
/// The same, but COLLADA's `<unit>` is ignored, as OpenMW ignores it.
[[nodiscard]] Contents readWithAssimpUnscaled(const ModelFile& file);

}  // namespace farshore::sources::assets
