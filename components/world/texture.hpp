#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <optional>

#include "components/core/blocks.hpp"

namespace farshore::world {

/// A large texture as its file has it. A worker reads it anew for each upload, so nobody need keep it.
struct Original {
    int maxSide = 0;            ///< The GPU gets only the mipmaps that are no wider or higher.
    bool isCompressed = false;  ///< The GPU then gets blocks, even where its mipmaps have to be made.
    std::function<core::Image()> readPixels;
    /// Its own mipmaps within `maxSide`, if it has such.
    std::function<std::optional<core::Blocks>()> readBlocks = [] { return std::nullopt; };
};

/// Points to the pixels that stay in memory, for picking and baking. Without an original, they are also what is drawn.
struct Texture : std::shared_ptr<const core::Image> {
    Texture() = default;
    template <std::convertible_to<std::shared_ptr<const core::Image>> Pointer>
    Texture(Pointer image) : shared_ptr(std::move(image)) {}  // NOLINT(google-explicit-constructor)

    std::shared_ptr<const Original> original;
};

}  // namespace farshore::world
