#include "components/sources/assets/textures.hpp"

#include "components/core/error.hpp"
#include "components/sources/assets/dds.hpp"
#include "components/sources/assets/images.hpp"

namespace farshore::sources::assets {
namespace {

constexpr int keptPixels = 128 * 128;
/// Up to this many take little room uncompressed, and a software GL reads them faster so.
constexpr int plainPixels = 256 * 256;

bool isSmall(const core::Image& image, int maxSide) {
    return image.pixels.size() <= keptPixels && std::max(image.width, image.height) <= maxSide;
}

world::Texture smallCopy(const core::Image& image) {
    int width = image.width;
    int height = image.height;
    while (width * height > keptPixels) {
        width = std::max(width / 2, 1);
        height = std::max(height / 2, 1);
    }
    return std::make_shared<core::Image>(core::picked(image, width, height));
}

world::Texture withOriginal(world::Texture texture, world::Original original) {
    texture.original = std::make_shared<world::Original>(std::move(original));
    return texture;
}

/// Gives the bytes that the file had at first, or else warns.
auto rereader(const ImageFile& file, const core::Log& log) {
    constexpr std::hash<std::string_view> hash;
    return
        [name = file.name, read = file.readAgain, first = hash(file.bytes), hash, log]() -> std::optional<std::string> {
            try {
                std::string bytes = read();
                if (hash(bytes) != first) throw core::InputError({name}, "has changed since it was first read");
                return bytes;
            } catch (const core::InputError& error) {
                log.warn(std::string(error.what()) + "; a small copy shows in its place");
                return std::nullopt;
            }
        };
}

}  // namespace

world::Texture textureFromFile(core::Image image, const ImageFile& file, int maxSide, const core::Log& log) {
    if (isSmall(image, maxSide)) return std::make_shared<core::Image>(std::move(image));
    const world::Texture small = smallCopy(image);
    const auto reread = rereader(file, log);
    const bool isCompressed = isDxt(file.bytes) && image.pixels.size() > plainPixels;
    world::Original original{maxSide, isCompressed, [reread, small, name = file.name] {
                                 const std::optional<std::string> bytes = reread();
                                 return bytes ? decodeImage(*bytes, name) : *small;
                             }};
    if (isCompressed) {
        original.readBlocks = [reread, maxSide] {
            const std::optional<std::string> bytes = reread();
            return bytes ? dxtMipmaps(*bytes, maxSide) : std::nullopt;
        };
    }
    return withOriginal(small, std::move(original));
}

world::Texture textureFromPixels(core::Image image, int maxSide) {
    auto whole = std::make_shared<const core::Image>(std::move(image));
    if (isSmall(*whole, maxSide)) return whole;
    return withOriginal(smallCopy(*whole), {maxSide, false, [whole] { return *whole; }});
}

world::Texture editedTexture(const world::Texture& texture, PixelEdit edit) {
    const auto edited = [edit](core::Image image) {
        std::ranges::for_each(image.pixels, edit);
        return image;
    };
    world::Texture small = std::make_shared<core::Image>(edited(*texture));
    const std::shared_ptr<const world::Original>& before = texture.original;
    if (!before) return small;
    return withOriginal(
        small, {before->maxSide, before->isCompressed, [before, edited] { return edited(before->readPixels()); }});
}

}  // namespace farshore::sources::assets
