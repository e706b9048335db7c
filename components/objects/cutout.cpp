#include "components/objects/cutout.hpp"

#include <array>
#include <cmath>
#include <cstring>
#include <numeric>

namespace farshore::objects {
namespace {

using core::Image;
using core::Rgba;

/// Below this alpha, paint programs leave any colour.
constexpr int faint = 16;
static_assert(std::has_single_bit<unsigned>(faint), "tested with a mask");

/// Colours count by their alpha. The result is clear only if all four are.
constexpr auto weightedMean = [](Rgba a, Rgba b, Rgba c, Rgba d) -> Rgba {
    const int alpha = a.a + b.a + c.a + d.a;
    const float share = 1.0F / static_cast<float>(std::max(alpha, 1));
    const auto channel = [&](std::uint8_t Rgba::* of) {
        const float halfUp = static_cast<float>(a.*of * a.a + b.*of * b.a + c.*of * c.a + d.*of * d.a) * share + 0.5F;
        return static_cast<std::uint8_t>(halfUp);
    };
    return {channel(&Rgba::r), channel(&Rgba::g), channel(&Rgba::b), static_cast<std::uint8_t>((alpha + 3) / 4)};
};

/// Gives each faint pixel the colour of a neighbour that is not, or else of the next mipmap.
void spreadColors(Image& image, const Image& next) {
    // Pixels as words, and rows copied so that every neighbour is there: the loop then vectorises.
    const auto word = [](Rgba pixel) { return std::bit_cast<std::uint32_t>(pixel); };
    const std::uint32_t alpha = word({0, 0, 0, 255});
    const auto unlessFaint = [&](std::uint32_t pixel, std::uint32_t other) {
        return (pixel & word({0, 0, 0, 256 - faint})) != 0 ? pixel : other;
    };
    const int width = image.width;
    std::vector<std::uint32_t> row(width + 2);
    std::vector<std::uint32_t> colors(width);
    for (int y = 0; y < image.height; ++y) {
        const Rgba* below = &image.at(0, std::max(y - 1, 0));
        const Rgba* above = &image.at(0, std::min(y + 1, image.height - 1));
        const Rgba* coarse = &next.at(0, std::min(y / 2, next.height - 1));
        std::memcpy(&row[1], &image.at(0, y), width * sizeof(Rgba));
        colors.back() = word(coarse[next.width - 1]);
        for (int x = 0; x < width / 2; ++x) colors[2UZ * x] = colors[2UZ * x + 1] = word(coarse[x]);
        for (int x = 0; x < width; ++x) {
            std::uint32_t color = unlessFaint(row[x + 2], unlessFaint(row[x], colors[x]));
            color = unlessFaint(row[x + 1], unlessFaint(word(above[x]), unlessFaint(word(below[x]), color)));
            colors[x] = (color & ~alpha) | (row[x + 1] & alpha);
        }
        std::memcpy(static_cast<void*>(&image.at(0, y)), colors.data(), width * sizeof(Rgba));
    }
}

/// Stretches alpha, keeping its order and its ends, so that `share` of the pixels reach `passing`.
/// It may miss by `slack` of that, to treat equal pixels alike: dividing them puts teeth on a straight edge.
void setCoverage(Image& image, double share, int passing, double slack) {
    std::array<std::uint32_t, 256> counts{};
    for (const Rgba pixel : image.pixels) ++counts[pixel.a];
    const auto rounded = static_cast<std::size_t>(std::llround(share * static_cast<double>(image.pixels.size())));
    std::size_t wanted = std::max<std::size_t>(rounded, share > 0);
    if (wanted == std::accumulate(counts.begin() + passing, counts.end(), 0U)) return;

    int edge = 255;  // Every alpha above this passes, and `wanted` of the pixels that have it.
    while (edge > 1 && counts[edge] < wanted) wanted -= counts[edge--];
    const std::size_t allOrNone = 2 * wanted >= counts[edge] ? counts[edge] : 0;
    if (std::abs(static_cast<double>(allOrNone) - static_cast<double>(wanted)) < slack * static_cast<double>(rounded))
        wanted = allOrNone;

    std::array<std::uint8_t, 256> stretched{};
    for (int alpha = 1; alpha < 256; ++alpha) {
        if (counts[alpha] == 0) continue;
        stretched[alpha] =
            alpha <= edge ? alpha * (passing - 1) / edge : passing + (alpha - edge) * (255 - passing) / (255 - edge);
    }
    // The ties that pass are spread evenly. They stand clear of the cutoff, or filtering would lose them.
    const auto tiePasses = static_cast<std::uint8_t>(std::max(edge, passing + (255 - passing) / 4));
    std::size_t owed = counts[edge] / 2;
    for (Rgba& pixel : image.pixels) {
        const bool passes = pixel.a == edge && (owed += wanted) >= counts[edge];
        if (passes) owed -= counts[edge];
        pixel.a = passes ? tiePasses : stretched[pixel.a];
    }
}

core::Mipmaps mipmapsCovering(Image image, double share, int passing) {
    core::Mipmaps levels;
    levels.push_back(std::move(image));
    while (levels.back().pixels.size() > 1) levels.push_back(core::halved(levels.back(), weightedMean));
    for (std::size_t i = levels.size() - 1; i-- > 0;) spreadColors(levels[i], levels[i + 1]);
    for (Image& level : levels) setCoverage(level, share, passing, &level == &levels.front() ? 0.03 : 0);
    return levels;
}

double pixelCount(const Image& image) {
    return static_cast<double>(std::max<std::size_t>(image.pixels.size(), 1));
}

}  // namespace

int passingAlpha(float cutoff) {
    return static_cast<int>(std::clamp(std::ceil(cutoff * 255), 1.0F, 255.0F));
}

core::Mipmaps cutOutMipmaps(Image image, float cutoff) {
    const int passing = passingAlpha(cutoff);
    const auto passed = std::ranges::count_if(image.pixels, [passing](Rgba pixel) { return pixel.a >= passing; });
    const double share = static_cast<double>(passed) / pixelCount(image);
    return mipmapsCovering(std::move(image), share, passing);
}

core::Mipmaps coverageMipmaps(Image image, float cutoff) {
    std::uint64_t sum = 0;
    for (const Rgba pixel : image.pixels) sum += pixel.a;
    const double share = static_cast<double>(sum) / 255 / pixelCount(image);
    return mipmapsCovering(std::move(image), share, passingAlpha(cutoff));
}

}  // namespace farshore::objects
