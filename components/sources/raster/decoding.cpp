#include "components/sources/raster/decoding.hpp"

#include <fmt/core.h>

#include "components/core/error.hpp"

namespace farshore::sources::raster {
namespace {

constexpr HeightRange defaultRange{0, 400};

Plane readBand(const Dataset& dataset, int band, int level, const Window& window) {
    Plane plane(window);
    dataset.read(band, level, window, plane.values);
    return plane;
}

Decoding packed(Encoding encoding) {
    return encoding == Encoding::Terrarium ? Decoding{encoding, 1.0 / 256, -32768} : Decoding{encoding, 0.1, -10000};
}

/// Whether two channels are digits of one number: where `high` steps by one, `low` wraps the other way.
/// In a picture they rise and fall together. Nothing if `high` never steps.
std::optional<bool> carries(const Plane& high, const Plane& low) {
    int steps = 0;
    int wraps = 0;
    const auto compare = [&](int x, int y, int nextX, int nextY) {
        if (!high.window.contains(nextX, nextY)) return;
        const float step = high.at(nextX, nextY) - high.at(x, y);
        if (std::abs(step) != 1) return;
        ++steps;
        wraps += step * (low.at(nextX, nextY) - low.at(x, y)) < -32;
    };
    forEachSample(high.window, [&](int x, int y) {
        compare(x, y, x + 1, y);
        compare(x, y, x, y + 1);
    });
    return steps > 0 ? std::optional(3 * wraps > 2 * steps) : std::nullopt;
}

Encoding recognise(const Dataset& dataset) {
    const Window middle = middleOf(dataset);
    const Plane red = readBand(dataset, 0, 0, middle);
    const Plane green = readBand(dataset, 1, 0, middle);
    const Plane blue = readBand(dataset, 2, 0, middle);
    if (red.values == green.values && red.values == blue.values) return Encoding::Plain;
    if (carries(red, green).value_or(carries(green, blue).value_or(false))) {
        // The reds that each encoding has from the deepest trench to the highest peak.
        const auto [least, most] = std::ranges::minmax(red.values);
        if (least >= 84 && most <= 163) return Encoding::Terrarium;
        if (most <= 2) return Encoding::TerrainRgb;
    }
    throw core::InputError({dataset.header().file},
                           "is a colour picture; use a grey image, or if its colours are heights, "
                           "set [World] encoding = terrarium or terrain-rgb in a world file");
}

}  // namespace

Window middleOf(const Dataset& dataset) {
    const Window whole = dataset.header().window;
    return Window{whole.right / 2, whole.bottom / 2, whole.right / 2, whole.bottom / 2}.grown(512).within(whole);
}

Decoding chooseDecoding(const Dataset& dataset, const RasterOptions& options) {
    const Dataset::Header& header = dataset.header();
    if (options.encoding != Encoding::Plain) {
        if (!header.colour) throw core::InputError({header.file}, "has no red, green and blue bytes for its encoding");
        return packed(options.encoding);
    }
    if (const Encoding seen = header.colour ? recognise(dataset) : Encoding::Plain; seen != Encoding::Plain) {
        Decoding decoding = packed(seen);
        decoding.assumption = seen == Encoding::Terrarium ? "encoding = terrarium" : "encoding = terrain-rgb";
        return decoding;
    }
    const bool shades = !header.placement && header.black == 0 && header.white > 1 && header.scale == 1;
    if (!options.heightRange && !shades) {
        return {.scale = header.scale * header.metresPerUnit, .offset = header.offset * header.metresPerUnit};
    }
    const HeightRange range = options.heightRange.value_or(defaultRange);
    if (!(std::abs(range.black) < maxHeight && std::abs(range.white) < maxHeight)) {
        throw core::InputError({header.file}, fmt::format("height range must lie within {} m of 0", maxHeight));
    }
    const double scale = (range.white - range.black) / (header.white - header.black);
    return {.scale = scale,
            .offset = range.black - header.black * scale,
            .stretched = true,
            .assumption = options.heightRange ? "" : fmt::format("height range = {} {}", range.black, range.white)};
}

Plane decode(const Dataset& dataset, const Decoding& decoding, int level, const Window& window) {
    Plane plane = readBand(dataset, 0, level, window);
    auto noData = static_cast<float>(dataset.header().noData.value_or(voidSample));
    if (decoding.encoding != Encoding::Plain) {
        for (const int band : {1, 2}) {
            const Plane digits = readBand(dataset, band, level, window);
            forEachSample(window, [&](int x, int y) { plane.at(x, y) = plane.at(x, y) * 256 + digits.at(x, y); });
        }
        noData = 0;  // Black lies below any sea floor in both.
    }
    for (float& value : plane.values) {
        const auto height = static_cast<float>(value * decoding.scale + decoding.offset);
        const float plausible = std::abs(height) < maxHeight ? height : voidSample;
        value = value == noData ? voidSample : plausible;
    }
    return plane;
}

}  // namespace farshore::sources::raster
