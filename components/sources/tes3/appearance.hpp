#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>

namespace farshore::sources::tes3 {

/// The light that a LIGH record casts.
struct Glow {
    std::int32_t radius = 0;  ///< 0 casts none.
    std::array<std::uint8_t, 3> color{};

    friend auto operator<=>(const Glow&, const Glow&) = default;
};

/// What makes one model. Records that agree in both share it.
struct Appearance {
    std::string file;  ///< Empty for a light with no mesh.
    Glow glow;

    friend auto operator<=>(const Appearance&, const Appearance&) = default;
};

}  // namespace farshore::sources::tes3
