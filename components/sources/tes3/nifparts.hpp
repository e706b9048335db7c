#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "components/world/model.hpp"

namespace farshore::sources::tes3 {

/// A part whose texture has not been read.
struct NifPart {
    world::Part part;  ///< Without its material.
    world::Material material;
    std::string texture;  ///< As the model names it; may be empty.
};

/// The triangles that a NIF model shows at rest, a part for each shape, with transforms applied.
/// Throws InputError.
[[nodiscard]] std::vector<NifPart> readNifParts(std::string_view bytes, const std::string& fileName);

}  // namespace farshore::sources::tes3
