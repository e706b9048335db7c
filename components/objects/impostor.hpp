#pragma once

#include "components/core/image.hpp"
#include "components/world/model.hpp"

namespace farshore::objects {

/// Pictures of a model from all round, side by side in one image, to draw on one quad from far away.
///
/// The view in a column and a row is orthographic, from the direction (cos e cos a, cos e sin a, sin e) in the
/// model's space, with a = column x 360 / azimuths degrees and e = row x elevationStep. Its right is
/// (-sin a, cos a, 0). It is centred on the model's bounding sphere and reaches `radius` to each side, and
/// min(the sphere's radius, halfHeight cos e + radius sin e) up and down.
struct Impostor {
    static constexpr int azimuths = 8;
    static constexpr int elevations = 4;
    static constexpr float elevationStep = 25;  ///< Degrees.

    float radius = 0;      ///< Of the upright cylinder round the model.
    float halfHeight = 0;  ///< Of that cylinder.
    /// Cut out at an alpha of one half, every mipmap covers as much as the model does.
    /// Mipmaps end where a view no longer halves evenly.
    core::Mipmaps colors;
    /// The normal in the model's space, and in alpha the depth towards the eye in radii of the sphere.
    /// Each is times the share of the pixel that is covered, and is 1 to 255 for -1 to 1.
    core::Mipmaps shapes;

    /// Along each edge of a view.
    [[nodiscard]] int pixels() const { return colors.front().width / azimuths; }
};

[[nodiscard]] Impostor bakeImpostor(const world::Model& model, int pixels);

}  // namespace farshore::objects
