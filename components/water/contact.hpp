#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "components/world/waters.hpp"

namespace farshore::water {

/// The layout of what `captureContacts` gives, which water/shore.glsl reads. A square is cut into blocks. First comes
/// a word for each, row by row: where its distances start, or 0 if nothing is near. They are a byte each.
struct Contacts {
    static constexpr int blocks = 64;
    static constexpr int intervals = 32;      ///< Along a block. Its points include both edges.
    static constexpr double reachMetres = 4;  ///< What a byte of 255 stands for.
};

/// How far each point of a square is from where one of these objects meets still water. Empty if none does.
[[nodiscard]] std::vector<std::uint32_t> captureContacts(const core::Rect& square,
                                                         std::span<const world::Object> objects,
                                                         const world::WorldSource& source, const world::Waters& waters);

}  // namespace farshore::water
