#include "components/core/image.hpp"

#include <cmath>

namespace farshore::core {
namespace {

constexpr auto plainMean = [](Rgba a, Rgba b, Rgba c, Rgba d) {
    const auto channels = [&](int shift) {
        const auto pair = [shift](Rgba pixel) { return channelPair(pixel, shift); };
        return ((pair(a) + pair(b) + pair(c) + pair(d) + 0x00020002) >> 2 & 0x00ff00ff) << shift;
    };
    return std::bit_cast<Rgba>(channels(0) | channels(8));
};

/// The two pixels of a repeating line that one pixel of a resized line lies between.
struct Tap {
    int first;
    int second;
    std::uint32_t share;
};

std::vector<Tap> taps(int from, int to) {
    std::vector<Tap> result;
    for (int i = 0; i < to; ++i) {
        const double position = (i + 0.5) * from / to - 0.5 + from;
        const auto first = static_cast<int>(position);
        result.push_back({first % from, (first + 1) % from, static_cast<std::uint32_t>((position - first) * 256)});
    }
    return result;
}

}  // namespace

Image halved(const Image& image) {
    return halved(image, plainMean);
}

Mipmaps mipmapped(Image image) {
    Mipmaps levels;
    levels.push_back(std::move(image));
    while (levels.back().pixels.size() > 1) levels.push_back(halved(levels.back()));
    return levels;
}

Image resized(Image image, int width, int height) {
    while (image.width >= 2 * width && image.height >= 2 * height) image = halved(image);
    if (image.width == width && image.height == height) return image;

    Image result(width, height);
    const std::vector<Tap> columns = taps(image.width, width);
    Rgba* out = result.pixels.data();
    for (const Tap& row : taps(image.height, height)) {
        for (const Tap& column : columns) {
            const auto along = [&](int y) {
                return mix(image.at(column.first, y), image.at(column.second, y), column.share);
            };
            *out++ = mix(along(row.first), along(row.second), row.share);
        }
    }
    return result;
}

Image picked(const Image& image, int width, int height) {
    Image result(width, height);
    for (int y = 0; y < height; ++y) {
        const Rgba* row = &image.at(0, (2 * y + 1) * image.height / (2 * height));
        for (int x = 0; x < width; ++x) result.at(x, y) = row[(2 * x + 1) * image.width / (2 * width)];
    }
    return result;
}

std::size_t byteSize(const Mipmaps& mipmaps) {
    std::size_t bytes = 0;
    for (const Image& level : mipmaps) bytes += level.pixels.size() * sizeof(Rgba);
    return bytes;
}

}  // namespace farshore::core
