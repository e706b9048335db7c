#include "components/sources/assets/dds.hpp"

#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "components/core/error.hpp"
#include "components/sources/assets/bytes.hpp"
#include "components/sources/assets/images.hpp"

namespace farshore::sources::assets {
namespace {

using core::Rgba;
using Block = std::array<Rgba, 16>;
using Masks = std::array<std::uint32_t, 4>;  ///< The bits of red, green, blue and alpha in a pixel.

enum class Packing { Plain, Dxt1, Dxt3, Dxt5, Bc5 };

struct Format {
    Packing packing = Packing::Plain;
    std::size_t unitBytes = 0;  ///< Of a block, or of a plain pixel.
    Masks masks{};
};

constexpr Format dxt1{Packing::Dxt1, 8};
constexpr Format dxt3{Packing::Dxt3, 16};
constexpr Format dxt5{Packing::Dxt5, 16};
constexpr Format bc5{Packing::Bc5, 16};

/// The formats of the longer, Direct3D 10 header, each with any sRGB twin.
Format dxgiFormat(std::uint32_t number, const std::string& name) {
    if (number == 71 || number == 72) return dxt1;
    if (number == 74 || number == 75) return dxt3;
    if (number == 77 || number == 78) return dxt5;
    if (number == 83) return bc5;
    if (number == 28 || number == 29) return {Packing::Plain, 4, {0xff, 0xff00, 0xff0000, 0xff000000}};
    if (number == 87 || number == 91) return {Packing::Plain, 4, {0xff0000, 0xff00, 0xff, 0xff000000}};
    throw core::InputError({name}, fmt::format("has DXGI format {}; save it as DXT1, DXT3 or DXT5", number));
}

Format plainFormat(std::string_view bytes, const std::string& name) {
    constexpr std::uint32_t hasAlpha = 0x3;
    constexpr std::uint32_t isGrey = 0x20000;
    const std::uint32_t flags = numberAt(bytes, 80);
    const std::uint32_t bits = numberAt(bytes, 88);
    Masks masks{numberAt(bytes, 92), numberAt(bytes, 96), numberAt(bytes, 100), numberAt(bytes, 104)};
    if (flags & isGrey) masks[1] = masks[2] = masks[0];
    if (!(flags & hasAlpha)) masks[3] = 0;
    if (bits == 0 || bits > 32 || bits % 8 != 0 || masks == Masks{}) {
        throw core::InputError({name}, "has an unknown pixel format; save it as DXT1, DXT3 or DXT5");
    }
    return {Packing::Plain, bits / 8, masks};
}

/// A channel without bits is full.
Rgba unpack(std::uint32_t pixel, const Masks& masks) {
    const auto channel = [pixel](std::uint64_t mask) {
        return static_cast<std::uint8_t>(mask ? ((pixel & mask) * 255 + mask / 2) / mask : 255);
    };
    return {channel(masks[0]), channel(masks[1]), channel(masks[2]), channel(masks[3])};
}

/// `step` of `steps` along the way from a to b.
std::uint8_t between(int a, int b, int step, int steps) {
    return static_cast<std::uint8_t>((a * (steps - step) + b * step + steps / 2) / steps);
}

Block colorBlock(std::uint64_t bits, Packing packing) {
    constexpr Masks rgb565{0xf800, 0x07e0, 0x001f, 0};
    const std::uint32_t first = bits & 0xffff;
    const std::uint32_t second = bits >> 16 & 0xffff;
    const Rgba a = unpack(first, rgb565);
    const Rgba b = unpack(second, rgb565);
    const auto mix = [&](int step, int steps) {
        return Rgba{between(a.r, b.r, step, steps), between(a.g, b.g, step, steps), between(a.b, b.b, step, steps)};
    };
    const bool hasClear = packing == Packing::Dxt1 && first <= second;
    const std::array palette{a, b, hasClear ? mix(1, 2) : mix(1, 3), hasClear ? Rgba{0, 0, 0, 0} : mix(2, 3)};
    Block block;
    for (int i = 0; i < 16; ++i) block[i] = palette[bits >> (32 + 2 * i) & 3];
    return block;
}

/// One channel, as steps between two values.
void setRamp(Block& block, std::uint8_t Rgba::* channel, std::uint64_t bits) {
    const std::uint8_t a = bits & 0xff;
    const std::uint8_t b = bits >> 8 & 0xff;
    std::array<std::uint8_t, 8> palette{a, b, 0, 0, 0, 0, 0, 255};
    const int steps = a > b ? 7 : 5;
    for (int step = 1; step < steps; ++step) palette[step + 1] = between(a, b, step, steps);
    for (int i = 0; i < 16; ++i) block[i].*channel = palette[bits >> (16 + 3 * i) & 7];
}

/// Two channels of a normal map. The third is what gives the normal a length of 1.
Block normalBlock(std::uint64_t reds, std::uint64_t greens) {
    Block block;
    setRamp(block, &Rgba::r, reds);
    setRamp(block, &Rgba::g, greens);
    const auto squared = [](float byte) { return (byte / 127.5F - 1) * (byte / 127.5F - 1); };
    for (Rgba& pixel : block) {
        pixel.b = core::toByte((1 + std::sqrt(std::max(0.0F, 1 - squared(pixel.r) - squared(pixel.g)))) / 2);
    }
    return block;
}

Block decodeBlock(std::string_view bytes, Packing packing) {
    const auto first = numberAt<std::uint64_t>(bytes, 0);
    const auto last = numberAt<std::uint64_t>(bytes, bytes.size() - 8);
    if (packing == Packing::Bc5) return normalBlock(first, last);
    Block block = colorBlock(last, packing);
    if (packing == Packing::Dxt5) setRamp(block, &Rgba::a, first);
    if (packing == Packing::Dxt3) {
        for (int i = 0; i < 16; ++i) block[i].a = (first >> 4 * i & 15) * 17;
    }
    return block;
}

void decodeBlocks(core::Image& image, std::string_view data, const Format& format) {
    std::size_t at = 0;
    for (int top = 0; top < image.height; top += 4) {
        for (int left = 0; left < image.width; left += 4, at += format.unitBytes) {
            const Block block = decodeBlock(data.substr(at, format.unitBytes), format.packing);
            for (int row = 0; row < std::min(4, image.height - top); ++row) {
                std::copy_n(&block[4 * row], std::min(4, image.width - left),
                            &image.at(left, image.height - 1 - top - row));
            }
        }
    }
}

void decodePixels(core::Image& image, std::string_view data, const Format& format) {
    std::size_t at = 0;
    for (int y = image.height - 1; y >= 0; --y) {
        for (int x = 0; x < image.width; ++x, at += format.unitBytes) {
            image.at(x, y) = unpack(numberAt(data, at), format.masks);
        }
    }
}

struct Surface {
    int width = 0;
    int height = 0;
    Format format;
    std::string_view data;      ///< The largest mipmap, and whatever follows.
    std::uint32_t mipmaps = 0;  ///< As the header says.

    [[nodiscard]] std::size_t levelBytes() const {
        const int units = format.packing == Packing::Plain ? width * height : ((width + 3) / 4) * ((height + 3) / 4);
        return units * format.unitBytes;
    }

    /// Without its largest mipmap, if there is another.
    [[nodiscard]] std::optional<Surface> next() const {
        if (mipmaps <= 1 || width * height == 1) return std::nullopt;
        const Surface rest{std::max(width / 2, 1), std::max(height / 2, 1), format, data.substr(levelBytes()),
                           mipmaps - 1};
        return rest.data.size() < rest.levelBytes() ? std::nullopt : std::optional(rest);
    }
};

Surface surfaceOf(std::string_view bytes, const std::string& name) {
    constexpr std::uint32_t hasCode = 0x4;
    std::size_t start = 128;
    if (bytes.size() < start) throw core::InputError({name}, "is cut short");
    const std::size_t height = numberAt(bytes, 12);
    const std::size_t width = numberAt(bytes, 16);
    checkImageSize(width, height, name);

    const std::string_view code = bytes.substr(84, 4);
    const Format format = [&] {
        if (!(numberAt(bytes, 80) & hasCode)) return plainFormat(bytes, name);
        if (code == "DXT1") return dxt1;
        if (code == "DXT3") return dxt3;
        if (code == "DXT5") return dxt5;
        if (code == "ATI2" || code == "BC5U") return bc5;
        if (code != "DX10") throw core::InputError({name}, "has an unknown compression; save it as DXT1, DXT3 or DXT5");
        start += 20;
        return dxgiFormat(numberAt(bytes, 128), name);
    }();

    const Surface surface{static_cast<int>(width), static_cast<int>(height), format,
                          bytes.substr(std::min(start, bytes.size())), numberAt(bytes, 28)};
    if (surface.data.size() < surface.levelBytes()) throw core::InputError({name}, "is cut short");
    return surface;
}

/// Reverses the first `rows` of the four rows that fill a word from its top.
std::uint64_t upsideDown(std::uint64_t word, int rowBits, int rows) {
    const std::uint64_t mask = (std::uint64_t{1} << rowBits) - 1;
    const auto shift = [rowBits](int row) { return 64 - (4 - row) * rowBits; };
    std::uint64_t result = word & ((std::uint64_t{1} << shift(0)) - 1);
    for (int row = 0; row < rows; ++row) result |= (word >> shift(row) & mask) << shift(rows - 1 - row);
    return result;
}

/// Its height must be a multiple of 4, or less than 4.
core::Blocks::Level bottomUp(const Surface& surface) {
    const std::size_t rowBytes = (surface.width + 3) / 4 * surface.format.unitBytes;
    const int alphaRowBits = surface.format.packing == Packing::Dxt3 ? 16 : 12;
    core::Blocks::Level level{surface.width, surface.height};
    level.words.reserve(surface.levelBytes() / 8);
    for (std::size_t end = surface.levelBytes(); end > 0; end -= rowBytes) {
        for (std::size_t at = end - rowBytes; at < end; at += 8) {
            const bool isColor = (at + 8) % surface.format.unitBytes == 0;
            level.words.push_back(upsideDown(numberAt<std::uint64_t>(surface.data, at), isColor ? 8 : alphaRowBits,
                                             std::min(surface.height, 4)));
        }
    }
    return level;
}

}  // namespace

core::Image decodeDds(std::string_view bytes, const std::string& name, std::size_t enoughPixels) {
    Surface surface = surfaceOf(bytes, name);
    while (std::cmp_greater(surface.width * surface.height, enoughPixels)) {
        const std::optional<Surface> smaller = surface.next();
        if (!smaller) break;
        surface = *smaller;
    }
    core::Image image(surface.width, surface.height);
    (surface.format.packing == Packing::Plain ? decodePixels : decodeBlocks)(image, surface.data, surface.format);
    return image;
}

bool isDxt(std::string_view bytes) {
    if (!bytes.starts_with("DDS ")) return false;
    const Packing packing = surfaceOf(bytes, {}).format.packing;
    return packing != Packing::Plain && packing != Packing::Bc5;
}

std::optional<core::Blocks> dxtMipmaps(std::string_view bytes, int maxSide) {
    using core::Blocks;
    std::optional<Surface> level = surfaceOf(bytes, {});
    const Packing packing = level->format.packing;
    Blocks blocks{packing == Packing::Dxt1 ? Blocks::Dxt1 : packing == Packing::Dxt3 ? Blocks::Dxt3 : Blocks::Dxt5};
    for (; level; level = level->next()) {
        if (std::max(level->width, level->height) > maxSide) continue;
        if (level->height > 4 && level->height % 4 != 0) break;
        blocks.levels.push_back(bottomUp(*level));
    }
    constexpr int smallEnough = 16;  // Many tools leave out the last few.
    if (blocks.levels.empty() || std::max(blocks.levels.back().width, blocks.levels.back().height) > smallEnough) {
        return std::nullopt;
    }
    return blocks;
}

}  // namespace farshore::sources::assets
