#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace farshore::sources::assets {

/// The little-endian number at `offset`. Bytes past the end count as 0.
template <class Unsigned = std::uint32_t>
[[nodiscard]] Unsigned numberAt(std::string_view bytes, std::size_t offset) {
    Unsigned number = 0;
    for (std::size_t i = 0; i < sizeof(Unsigned) && offset + i < bytes.size(); ++i) {
        number |= static_cast<Unsigned>(static_cast<std::uint8_t>(bytes[offset + i])) << 8 * i;
    }
    return number;
}

}  // namespace farshore::sources::assets
