#pragma once

#include "components/sources/procedural/palette.hpp"

// Each faces south, and has foundations that go down far enough for a slope.
namespace farshore::sources::procedural {

enum class Walls { Plaster, Stone, Timbered };

struct House {
    float length = 10;  ///< Along the ridge, which runs east.
    float width = 7;
    int storeys = 2;
    float pitch = 0.65F;  ///< The roof's rise over run.
    Walls walls = Walls::Plaster;
    Color wallTint{1, 1, 1};
    Color roofTint = rgb(0xb87858);
    Color shutterTint = rgb(0x4c7078);
    bool wing = false;  ///< A lower part at the back.
};

struct Church {};
struct Lighthouse {};

[[nodiscard]] Mesh build(const House& house, const Palette& palette);
[[nodiscard]] Mesh build(const Church& church, const Palette& palette);
[[nodiscard]] Mesh build(const Lighthouse& lighthouse, const Palette& palette);

}  // namespace farshore::sources::procedural
