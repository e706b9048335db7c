#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace farshore::core {

/// Colours are sRGB-encoded, and their alpha is not premultiplied.
struct Rgba {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    friend bool operator==(Rgba, Rgba) = default;
};

/// 0 to 1, clamped and rounded to a byte.
[[nodiscard]] constexpr std::uint8_t toByte(float unit) {
    const float halfUp = std::clamp(unit, 0.0F, 1.0F) * 255 + 0.5F;
    return static_cast<std::uint8_t>(halfUp);
}

/// Every other channel, with room between them to work on both at once. `shift` is 0 or 8.
[[nodiscard]] constexpr std::uint32_t channelPair(Rgba pixel, int shift) {
    return std::bit_cast<std::uint32_t>(pixel) >> shift & 0x00ff00ff;
}

/// `share` of `b` is in 256ths.
[[nodiscard]] constexpr Rgba mix(Rgba a, Rgba b, std::uint32_t share) {
    const auto channels = [&](int shift) {
        const std::uint32_t sum = channelPair(a, shift) * (256 - share) + channelPair(b, shift) * share;
        return ((sum + 0x00800080) >> 8 & 0x00ff00ff) << shift;
    };
    return std::bit_cast<Rgba>(channels(0) | channels(8));
}

/// Pixels row by row from the bottom left, as GL has them. In a normal map red points right and green points up.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Rgba> pixels;

    Image() = default;
    Image(int columns, int rows, Rgba fill = {})
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

    [[nodiscard]] Rgba& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    [[nodiscard]] const Rgba& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

/// An image and its halvings, down to one pixel.
using Mipmaps = std::vector<Image>;

/// Half the size, rounded down: `mean` makes one pixel of each 2 x 2.
template <class Mean>
[[nodiscard]] Image halved(const Image& image, Mean mean) {
    Image half(std::max(1, image.width / 2), std::max(1, image.height / 2));
    const int width = half.width;
    for (int y = 0; y < half.height; ++y) {
        const Rgba* below = &image.at(0, 2 * y);
        const Rgba* above = &image.at(0, std::min(2 * y + 1, image.height - 1));
        Rgba* out = &half.at(0, y);
        if (image.width == 1) {
            *out = mean(*below, *below, *above, *above);
            continue;
        }
        for (int x = 0; x < width; ++x) out[x] = mean(below[2 * x], below[2 * x + 1], above[2 * x], above[2 * x + 1]);
    }
    return half;
}

/// By the plain mean, channel by channel.
[[nodiscard]] Image halved(const Image& image);
[[nodiscard]] Mipmaps mipmapped(Image image);
/// A repeating image at another size.
[[nodiscard]] Image resized(Image image, int width, int height);
/// Another size, by picking pixels. Unlike means, that keeps the share that passes a cutoff and the edges in an atlas.
[[nodiscard]] Image picked(const Image& image, int width, int height);
[[nodiscard]] std::size_t byteSize(const Mipmaps& mipmaps);
/// That of a square image's mipmaps, near enough.
[[nodiscard]] constexpr std::size_t mipmappedBytes(int side) {
    return sizeof(Rgba) * side * side * 4 / 3;
}

}  // namespace farshore::core
