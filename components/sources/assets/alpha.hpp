#pragma once

#include <cstdint>
#include <optional>

#include "components/world/model.hpp"

namespace farshore::sources::assets {

/// What a texture's alpha channel holds.
struct AlphaProfile {
    std::uint8_t least = 255;
    bool onOff = false;  ///< It has clear pixels and solid ones, and few between.
};

[[nodiscard]] AlphaProfile profileAlpha(const core::Image& image);

/// The cheapest way to draw a part that gives the picture its author meant. `stated` is what its file says, if
/// anything.
[[nodiscard]] world::Alpha chooseAlpha(std::optional<world::Alpha> stated, const world::Material& material,
                                       AlphaProfile texture, std::uint8_t leastVertexAlpha);

}  // namespace farshore::sources::assets
