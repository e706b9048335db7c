#include "components/objects/cutout.hpp"

#include <array>
#include <cmath>
#include <numeric>

namespace farshore::objects {
namespace {

using core::Image;
using core::Rgba;

/// Below this alpha, paint programs leave any colour.
constexpr int faint = 16;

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
    const int last = image.width - 1;
    for (int y = 0; y < image.height; ++y) {
        Rgba* row = &image.at(0, y);
        const Rgba* below = &image.at(0, std::max(y - 1, 0));
        const Rgba* above = &image.at(0, std::min(y + 1, image.height - 1));
        const Rgba* coarse = &next.at(0, std::min(y / 2, next.height - 1));
        const int lastCoarse = next.width - 1;
        for (int x = 0; x <= last; ++x) {
            if (row[x].a >= faint) continue;
            Rgba color = coarse[std::min(x / 2, lastCoarse)];
            for (const Rgba beside : {row[std::max(x - 1, 0)], row[std::min(x + 1, last)], below[x], above[x]}) {
                if (beside.a >= faint) color = beside;
            }
            color.a = row[x].a;
            row[x] = color;
        }
    }
}

/// Stretches alpha, keeping its order and its ends, so that `share` of the pixels reach `passing`.
/// It may miss by `slack` of that, to treat equal pixels alike: dividing them puts teeth on a straight edge.
void setCoverage(Image& image, double share, int passing, double slack) {
    std::array<std::size_t, 256> counts{};
    for (const Rgba pixel : image.pixels) {
        if (pixel.a > 0) ++counts[pixel.a];
    }
    const auto rounded = static_cast<std::size_t>(std::llround(share * static_cast<double>(image.pixels.size())));
    std::size_t wanted = std::max<std::size_t>(rounded, share > 0);
    if (wanted == std::accumulate(counts.begin() + passing, counts.end(), 0UZ)) return;

    int edge = 255;  // Every alpha above this passes, and `wanted` of the pixels that have it.
    while (edge > 1 && counts[edge] < wanted) wanted -= counts[edge--];
    const std::size_t allOrNone = 2 * wanted >= counts[edge] ? counts[edge] : 0;
    if (std::abs(static_cast<double>(allOrNone) - static_cast<double>(wanted)) < slack * static_cast<double>(rounded))
        wanted = allOrNone;

    std::array<std::uint8_t, 256> stretched{};
    for (int alpha = 1; alpha < 256; ++alpha) {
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
