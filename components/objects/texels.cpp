#include "components/objects/texels.hpp"

#include "components/objects/cutout.hpp"

namespace farshore::objects {
namespace {

core::Mipmaps mipmapsOf(core::Image image, float cutoff) {
    return cutoff > 0 ? cutOutMipmaps(std::move(image), cutoff) : core::mipmapped(std::move(image));
}

}  // namespace

Texels texelsOf(const world::Texture& texture, float cutoff) {
    if (!texture.original) return mipmapsOf(texture ? *texture : core::Image(1, 1), cutoff);
    const world::Original& original = *texture.original;
    // A file's own mipmaps would thin a cut-out with distance.
    if (cutoff <= 0) {
        if (std::optional<core::Blocks> own = original.readBlocks()) return std::move(*own);
    }
    core::Mipmaps mipmaps = mipmapsOf(original.readPixels(), cutoff);
    std::erase_if(mipmaps,
                  [&](const core::Image& level) { return std::max(level.width, level.height) > original.maxSide; });
    if (!original.isCompressed) return mipmaps;
    return core::compressed(mipmaps, passingAlpha(cutoff));
}

}  // namespace farshore::objects
