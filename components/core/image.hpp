#pragma once

#include <algorithm>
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

/// Half the size, rounded down: the mean of each 2 x 2 pixels, channel by channel.
[[nodiscard]] Image halved(const Image& image);
[[nodiscard]] Mipmaps mipmapped(Image image);
/// A repeating image at another size.
[[nodiscard]] Image resized(Image image, int width, int height);
[[nodiscard]] std::size_t byteSize(const Mipmaps& mipmaps);

}  // namespace farshore::core
