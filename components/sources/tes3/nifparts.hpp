#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "components/sources/tes3/nifpixels.hpp"
#include "components/world/model.hpp"

namespace farshore::sources::tes3 {

/// A part whose texture has not been read.
struct NifPart {
    world::Part part;  ///< Without its material.
    world::Material material;
    std::string texture;              ///< As the model names it; may be empty.
    std::optional<NifPixels> pixels;  ///< In place of a name.
};

/// A NIF model at rest, with transforms applied.
struct NifModel {
    std::vector<NifPart> parts;                        ///< One for each shape that shows.
    std::optional<std::vector<osg::Vec3f>> collision;  ///< As in `world::Model`.
    osg::Vec3f lightPosition;                          ///< Its AttachLight node, or else its origin.
};

/// The result points into `bytes`. Throws InputError.
[[nodiscard]] NifModel readNif(std::string_view bytes, const std::string& fileName);

}  // namespace farshore::sources::tes3
