#pragma once

#include "components/sources/procedural/palette.hpp"

// Groundcover. Every normal points up, so that a plant is lit as the ground round it is.
namespace farshore::sources::procedural {

/// A clump of crossed cards.
struct Tuft {
    Palette::Painter picture;
    float height = 0.5F;
};

struct Fern {};

/// Pictures for a tuft, twice as wide as high. Each has nearly its ground's mean colour, to fade into it.
[[nodiscard]] world::Material grassBlades();
[[nodiscard]] world::Material dryGrassBlades();
/// Grass with daisies and buttercups.
[[nodiscard]] world::Material meadowFlowers();
/// Dry grass with poppies and cornflowers.
[[nodiscard]] world::Material fieldFlowers();

[[nodiscard]] Mesh build(const Tuft& tuft, const Palette& palette);
[[nodiscard]] Mesh build(const Fern& fern, const Palette& palette);

}  // namespace farshore::sources::procedural
