#pragma once

#include "components/sources/procedural/palette.hpp"

// Each holds one light, and is always lit.
namespace farshore::sources::procedural {

/// A fire in an iron basket, on a wooden post.
struct Torch {};
/// A street lamp of iron, with four panes.
struct Lantern {};

[[nodiscard]] Mesh build(const Torch& torch, const Palette& palette);
[[nodiscard]] Mesh build(const Lantern& lantern, const Palette& palette);

}  // namespace farshore::sources::procedural
