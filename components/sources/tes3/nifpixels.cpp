#include "components/sources/tes3/nifpixels.hpp"

#include <cstring>

#include <fmt/core.h>

#include "components/core/error.hpp"
#include "components/sources/assets/limits.hpp"

namespace farshore::sources::tes3 {

core::Image decodeNifPixels(const NifPixels& pixels, const std::string& fileName) {
    using Format = nif::PixelData::Format;
    const auto& [data, palette] = pixels;
    const auto fault = [&](const std::string& cause) {
        return core::InputError({fileName}, "its own texture " + cause);
    };
    if (data.format > Format::PaletteWithAlpha) {
        throw fault(
            fmt::format("has format {}; only RGB, RGBA and palettes are read", static_cast<unsigned>(data.format)));
    }
    const bool indexed = data.format >= Format::Palette;
    const bool hasAlpha =
        data.format == Format::Rgba || data.format == Format::PaletteWithAlpha || (indexed && palette.hasAlpha);
    const std::size_t channels = hasAlpha ? 4 : 3;
    const std::size_t stride = indexed ? 1 : channels;
    const std::size_t count = std::size_t{data.width} * data.height;
    if (count == 0 || count > assets::maxImagePixels || std::max(data.width, data.height) > assets::maxImageSide ||
        count * stride > data.bytes.size()) {
        throw fault(fmt::format("cannot be {} x {} pixels in {} bytes", data.width, data.height, data.bytes.size()));
    }

    core::Image image(static_cast<int>(data.width), static_cast<int>(data.height));
    const char* next = data.bytes.data();
    for (int y = image.height - 1; y >= 0; --y) {
        for (int x = 0; x < image.width; ++x, next += stride) {
            const std::size_t entry = sizeof(core::Rgba) * static_cast<std::uint8_t>(*next);
            if (indexed && entry >= palette.colors.size()) throw fault("uses a colour that is not in its palette");
            std::memcpy(static_cast<void*>(&image.at(x, y)), indexed ? &palette.colors[entry] : next, channels);
        }
    }
    return image;
}

}  // namespace farshore::sources::tes3
