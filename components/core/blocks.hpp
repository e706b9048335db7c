#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "components/core/image.hpp"

namespace farshore::core {

/// Mipmaps compressed in blocks of 4 x 4 pixels (S3TC), which a GPU reads as they are. Rows start at the bottom.
struct Blocks {
    enum Format { Dxt1, Dxt3, Dxt5 };
    struct Level {
        int width = 0;
        int height = 0;
        std::vector<std::uint64_t> words;  ///< For each block its alpha, except in DXT1, and then its colours.
    };

    Format format = Dxt1;
    std::vector<Level> levels;  ///< Each is half the last. They may stop short of one pixel.
};

/// DXT1 if every pixel is solid, and otherwise DXT5, in which the same pixels as before reach an alpha of `passing`.
[[nodiscard]] Blocks compressed(const Mipmaps& mipmaps, int passing);
[[nodiscard]] std::size_t byteSize(const Blocks& blocks);

}  // namespace farshore::core
