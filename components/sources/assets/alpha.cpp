#include "components/sources/assets/alpha.hpp"

namespace farshore::sources::assets {

using world::Alpha;

AlphaProfile profileAlpha(const core::Image& image) {
    std::uint8_t least = 255;
    std::uint32_t clear = 0;
    std::uint32_t solid = 0;
    for (const core::Rgba pixel : image.pixels) {
        least = std::min(least, pixel.a);
        clear += pixel.a < 32;
        solid += pixel.a >= 224;
    }
    // Needles are mostly soft edge, yet have solid cores; glass and smoke have next to none.
    const std::size_t soft = image.pixels.size() - clear - solid;
    return {least, clear > 0 && solid > 0 && soft <= image.pixels.size() / 4 && soft <= 2 * std::size_t{solid}};
}

Alpha chooseAlpha(std::optional<Alpha> stated, const world::Material& material, AlphaProfile texture,
                  std::uint8_t leastVertexAlpha) {
    if (stated == Alpha::Opaque || stated == Alpha::Add) return *stated;
    const float tint = static_cast<float>(material.color.a * leastVertexAlpha) / (255 * 255);
    const float least = tint * static_cast<float>(texture.least) / 255;
    if (stated == Alpha::CutOut) return least < material.cutoff ? Alpha::CutOut : Alpha::Opaque;

    constexpr float nearlySolid = 0.98F;
    if (stated == Alpha::Blend && tint < nearlySolid) return Alpha::Blend;
    if (texture.onOff) return Alpha::CutOut;
    return stated == Alpha::Blend && least < nearlySolid ? Alpha::Blend : Alpha::Opaque;
}

}  // namespace farshore::sources::assets
