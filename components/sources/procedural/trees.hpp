#pragma once

#include "components/sources/procedural/palette.hpp"

namespace farshore::sources::procedural {

struct Conifer {
    float height = 20;
    float radius = 4;     ///< Of the longest branches.
    float bare = 0.1F;    ///< The share of the trunk below the branches.
    float droop = 0.35F;  ///< How far a low branch falls for each metre of its length.
    float fullness = 0;   ///< 0 is a cone, 1 a dome.
    int branches = 76;
    Color tint{1, 1, 1};
    std::uint64_t seed = 0;
};

struct Broadleaf {
    float height = 15;
    float radius = 6;    ///< Of the crown.
    float bare = 0.14F;  ///< The share of the height below the crown. A bush has 0, and no trunk.
    int boughs = 11;     ///< Each carries a clump of leaves.
    int cardsPerBough = 7;
    Color tint{1, 1, 1};
    Color barkTint = rgb(0x787060);
    std::uint64_t seed = 0;
};

[[nodiscard]] Mesh build(const Conifer& tree, const Palette& palette);
[[nodiscard]] Mesh build(const Broadleaf& tree, const Palette& palette);

}  // namespace farshore::sources::procedural
