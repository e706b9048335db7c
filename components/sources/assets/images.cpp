#include "components/sources/assets/images.hpp"

#include <cstring>
#include <memory>

#include <fmt/core.h>

#include "components/core/error.hpp"
#include "components/core/files.hpp"
#include "components/sources/assets/dds.hpp"
#include "components/sources/assets/limits.hpp"

// A private copy with only these decoders, which a host's settings for its own copy do not reach.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_FAILURE_USERMSG
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_ONLY_BMP
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#include <stb/stb_image.h>

namespace farshore::sources::assets {
namespace {

/// Feeds the decoder, and notices when it wants more than there is: left alone, it makes up black pixels.
struct Feed {
    std::string_view rest;
    bool starved = false;

    static int read(void* self, char* to, int wanted) {
        Feed& feed = *static_cast<Feed*>(self);
        const std::size_t count = feed.rest.copy(to, wanted);
        feed.rest.remove_prefix(count);
        feed.starved |= count == 0 && wanted > 0;
        std::memset(to + count, 0, wanted - count);
        return static_cast<int>(count);
    }
    static void skip(void* self, int count) {
        std::string_view& bytes = static_cast<Feed*>(self)->rest;
        bytes.remove_prefix(std::min<std::size_t>(count, bytes.size()));
    }
    static int ended(void* self) { return static_cast<Feed*>(self)->rest.empty(); }
};

}  // namespace

void checkImageSize(std::size_t width, std::size_t height, const std::string& name) {
    if (width == 0 || height == 0) throw core::InputError({name}, "has no pixels");
    if (std::max(width, height) > maxImageSide || width * height > maxImagePixels) {
        throw core::InputError({name}, fmt::format("has {} x {} pixels; the limit is {} a side and {} in all", width,
                                                   height, maxImageSide, maxImagePixels));
    }
}

core::Image decodeImage(std::string_view bytes, const std::string& name, std::size_t enoughPixels) {
    if (bytes.starts_with("DDS ")) return decodeDds(bytes, name, enoughPixels);

    constexpr stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::ended};
    int width = 0;
    int height = 0;
    if (!stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                               &height, nullptr)) {
        throw core::InputError({name}, "is not a PNG, JPEG, TGA, BMP or DDS image, or its header is damaged");
    }
    checkImageSize(width, std::abs(std::int64_t{height}), name);  // Negative in a BMP that starts at the top.

    Feed feed{bytes};
    const std::unique_ptr<stbi_uc, void (*)(void*)> rows(
        stbi_load_from_callbacks(&callbacks, &feed, &width, &height, nullptr, 4), stbi_image_free);
    if (feed.starved) throw core::InputError({name}, "is cut short");
    if (!rows) {
        const char* reason = stbi_failure_reason();
        throw core::InputError({name}, fmt::format("cannot be decoded: {}", reason ? reason : "it is damaged"));
    }

    core::Image image(width, height);
    const auto* top = reinterpret_cast<const core::Rgba*>(rows.get());
    for (int y = 0; y < height; ++y) std::copy_n(top + y * width, width, &image.at(0, height - 1 - y));
    return image;
}

core::Image readImage(const std::filesystem::path& path) {
    return decodeImage(core::readFile(path, maxFileBytes), path.string());
}

}  // namespace farshore::sources::assets
