#include "components/core/blocks.hpp"

#include <array>
#include <cstring>

#define STB_DXT_IMPLEMENTATION
#define STB_DXT_STATIC
#include <stb/stb_dxt.h>

namespace farshore::core {
namespace {

using Block = std::array<Rgba, 16>;

Block blockAt(const Image& image, int left, int bottom) {
    Block block;
    for (int i = 0; i < 16; ++i) {
        block[i] = image.at(std::min(left + i % 4, image.width - 1), std::min(bottom + i / 4, image.height - 1));
    }
    return block;
}

std::uint64_t colorWord(Block block) {
    for (Rgba& pixel : block) pixel.a = 255;
    std::uint64_t word = 0;
    stb_compress_dxt_block(reinterpret_cast<unsigned char*>(&word), &block.front().r, 0, STB_DXT_NORMAL);
    return word;
}

/// Each pixel takes the nearest of eight steps from the least alpha to the most, on its own side of `passing`.
std::uint64_t alphaWord(const Block& block, int passing) {
    const auto [faintest, strongest] = std::ranges::minmax(block, {}, &Rgba::a);
    const int least = faintest.a;
    const int range = strongest.a - least;
    std::uint64_t word = strongest.a | least << 8;
    if (range == 0) return word;
    constexpr std::array<std::uint64_t, 8> codes{1, 7, 6, 5, 4, 3, 2, 0};
    for (int i = 0; i < 16; ++i) {
        int step = ((block[i].a - least) * 7 + range / 2) / range;
        // A GPU may round a step either way.
        const auto sevenths = [&] { return 7 * least + step * range; };
        while (block[i].a >= passing && sevenths() < 7 * passing) ++step;
        while (block[i].a < passing && sevenths() > 7 * (passing - 1)) --step;
        word |= codes[step] << (16 + 3 * i);
    }
    return word;
}

}  // namespace

Blocks compressed(const Mipmaps& mipmaps, int passing) {
    const bool isSolid = std::ranges::all_of(mipmaps, [](const Image& image) {
        return std::ranges::all_of(image.pixels, [](Rgba pixel) { return pixel.a == 255; });
    });
    Blocks blocks{isSolid ? Blocks::Dxt1 : Blocks::Dxt5};
    for (const Image& image : mipmaps) {
        Blocks::Level level{image.width, image.height};
        for (int bottom = 0; bottom < image.height; bottom += 4) {
            for (int left = 0; left < image.width; left += 4) {
                const Block block = blockAt(image, left, bottom);
                if (!isSolid) level.words.push_back(alphaWord(block, passing));
                level.words.push_back(colorWord(block));
            }
        }
        blocks.levels.push_back(std::move(level));
    }
    return blocks;
}

std::size_t byteSize(const Blocks& blocks) {
    std::size_t bytes = 0;
    for (const Blocks::Level& level : blocks.levels) bytes += level.words.size() * sizeof(std::uint64_t);
    return bytes;
}

}  // namespace farshore::core
