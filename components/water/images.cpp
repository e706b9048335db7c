#include "components/water/images.hpp"

#include <array>
#include <filesystem>
#include <optional>

#include "components/look/skybox.hpp"
#include "components/sources/assets/images.hpp"

namespace farshore::water {
namespace {

constexpr int maxFaceSize = 512;
constexpr int sideCount = 4;

/// North, east, south, west and top.
using Faces = std::array<std::optional<core::Image>, sideCount + 1>;

std::optional<core::Image> tryRead(const settings::File& file, const char* consequence, const core::Log& log) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(file.path, absent)) return std::nullopt;
    std::optional<core::Image> image;
    log.attempt(consequence, [&] { image = sources::assets::readImage(file.path); });
    return image;
}

core::Rgba meanOf(const std::vector<core::Rgba>& pixels) {
    const auto mean = [&](std::uint8_t core::Rgba::* channel) {
        std::uint64_t sum = pixels.size() / 2;
        for (const core::Rgba& pixel : pixels) sum += pixel.*channel;
        return static_cast<std::uint8_t>(sum / pixels.size());
    };
    return {mean(&core::Rgba::r), mean(&core::Rgba::g), mean(&core::Rgba::b)};
}

std::optional<core::Image> readFace(const settings::File& file, const core::Log& log) {
    auto face = tryRead(file, "a face of the water's sky is left out", log);
    while (face && std::max(face->width, face->height) > maxFaceSize) face = core::halved(*face);
    return face;
}

void paste(core::Image& cross, const core::Image& face, int column, int row) {
    const int size = cross.width / sideCount;
    const core::Image fitted = core::picked(face, size, size);
    for (int y = 0; y < size; ++y) std::copy_n(&fitted.at(0, y), size, &cross.at(column * size, row * size + y));
}

core::Image crossOf(const Faces& faces) {
    int size = 1;
    std::vector<core::Rgba> means;
    for (const auto& face : faces) {
        if (!face) continue;
        size = std::max({size, face->width, face->height});
        means.push_back(meanOf(face->pixels));
    }
    core::Image cross(sideCount * size, 3 * size, meanOf(means));
    for (int side = 0; side < sideCount; ++side) {
        for (int back = 0; back < sideCount; ++back) {
            const auto& face = faces[(side + sideCount - back) % sideCount];
            if (!face) continue;
            paste(cross, *face, (side + 1) % sideCount, 1);
            break;
        }
    }
    if (faces.back()) paste(cross, *faces.back(), 1, 2);
    return cross;
}

}  // namespace

Texture loadTexture(const settings::Water& options, const core::Log& log) {
    auto image = tryRead(options.texture, "the water's texture is not drawn", log);
    if (!image) return {};
    const core::Rgba mean = meanOf(image->pixels);
    return {std::make_shared<core::Mipmaps>(core::mipmapped(std::move(*image))), mean};
}

std::shared_ptr<const core::Mipmaps> loadSky(const settings::Water& options, const core::Log& log) {
    Faces faces;
    std::ranges::transform(skyFaces, faces.begin(), [&](auto face) { return readFace(options.*face, log); });
    if (std::ranges::none_of(faces, [](const auto& face) { return face.has_value(); })) return nullptr;
    return std::make_shared<core::Mipmaps>(core::mipmapped(look::panoramaOfCross(crossOf(faces))));
}

}  // namespace farshore::water
