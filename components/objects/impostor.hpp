#pragma once

#include <vector>

#include "components/core/image.hpp"
#include "components/world/model.hpp"

namespace farshore::objects {

/// Pictures of a model from all round, to draw on one quad from far away.
///
/// View `row * azimuths + column` is orthographic, from the direction (cos e cos a, cos e sin a, sin e) in the
/// model's space, with a = column x 360 / azimuths degrees and e = row x elevationStep. Its right is
/// (-sin a, cos a, 0). It is centred on the model's bounding sphere and reaches `radius` to each side, and
/// min(the sphere's radius, halfHeight cos e + radius sin e) up and down.
struct Impostor {
    static constexpr int azimuths = 8;
    static constexpr int elevations = 4;
    static constexpr float elevationStep = 25;  ///< Degrees.
    static constexpr int pixels = 96;           ///< Along each edge of a view.

    float radius = 0;      ///< Of the upright cylinder round the model.
    float halfHeight = 0;  ///< Of that cylinder.
    /// Cut out at an alpha of one half, every mipmap covers as much as the model does.
    std::vector<core::Mipmaps> colors;
    std::vector<core::Mipmaps> normals;  ///< In the model's space, 0 to 255 for -1 to 1.
};

[[nodiscard]] Impostor bakeImpostor(const world::Model& model);

}  // namespace farshore::objects
