#pragma once

#include "components/objects/patches.hpp"

// Two ways to bring some triangles over the vertices of patches down to about `target` indices.
namespace farshore::objects {

/// By collapsing edges: the best for a smooth surface. It cannot merge separate pieces, and may stop short.
[[nodiscard]] Indices collapsed(const Patches& patches, Indices indices, std::size_t target);

/// By merging the vertices in each cell of a grid: the best for a building of planks and tiles.
[[nodiscard]] Indices clustered(const Patches& patches, const Indices& indices, std::size_t target);

}  // namespace farshore::objects
