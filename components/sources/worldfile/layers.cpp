#include "components/sources/worldfile/layers.hpp"

#include <algorithm>

#include "components/core/channels.hpp"
#include "components/sources/assets/library.hpp"
#include "components/sources/procedural/builtin.hpp"

namespace farshore::sources::worldfile {

Layers::Layers(std::span<const LayerDescription> descriptions, const Land& land, const core::Log& log) {
    for (const LayerDescription& layer : descriptions) {
        rules.push_back(rules.empty() ? Rule() : Rule(layer.rule, land, log));
        variations.push_back(static_cast<float>(layer.variation));
    }
}

float Layers::shareAt(Site& site, std::span<const world::LayerId> layers) const {
    if (layers.empty()) return 1;
    const std::size_t lowest = layers.front();
    const float lowestThinning = rules[lowest].thinningAt(site.point());
    if (layers.size() == 1 && lowestThinning == 0) return 0;  // Before any height is looked up.

    float share = 0;
    float room = 1;
    for (std::size_t layer = rules.size(); layer-- > lowest && room > 0;) {
        const Rule& rule = rules[layer];
        if (!rule.mayApply(site)) continue;
        const float thinning = layer == lowest ? lowestThinning : rule.thinningAt(site.point());
        const float taken = thinning > 0 ? std::min(rule.rangesAt(site), room) * thinning : 0;
        room -= taken;
        if (std::ranges::binary_search(layers, layer)) share += taken;
    }
    return share;
}

Bounds Layers::heightReach(std::span<const world::LayerId> layers) const {
    Bounds all = rules[layers.empty() ? 0 : layers.front()].heightReach();
    for (const world::LayerId layer : layers) {
        const Bounds reach = rules[layer].heightReach();
        all = {std::min(all.low, reach.low), std::max(all.high, reach.high)};
    }
    return all;
}

world::LayerImages readImages(const LayerDescription& layer, const core::Log& log) {
    world::LayerImages images{core::Image(1, 1)};
    if (const auto& normals = layer.normalMap) {
        images.normalMap = normals->builtin.empty() ? tryReadImage(*normals, log).value_or(core::Image())
                                                    : procedural::makeGround(normals->builtin).normalMap;
    }
    if (layer.texture && layer.texture->builtin.empty()) {
        std::optional<core::Image> image = tryReadImage(*layer.texture, log);
        if (!image) return {assets::standInImage()};
        images.color = std::move(*image);
    } else if (layer.texture) {
        world::LayerImages made = procedural::makeGround(layer.texture->builtin);
        images.color = std::move(made.color);
        if (!layer.normalMap) images.normalMap = std::move(made.normalMap);
    }
    const osg::Vec3f factor = core::channels(layer.color) / (1 - meanDarkening * static_cast<float>(layer.variation));
    for (core::Rgba& pixel : images.color.pixels)
        pixel = core::toRgba(osg::componentMultiply(core::channels(pixel), factor));
    return images;
}

int textureSizeFor(std::span<const LayerDescription> layers) {
    int size = 4;
    for (const LayerDescription& layer : layers) {
        for (const auto& image : {layer.texture, layer.normalMap}) {
            if (image) size = std::max(size, image->builtin.empty() ? 1024 : 512);
        }
    }
    constexpr std::size_t maxPixels = 16 << 20;
    while (layers.size() * size * size > maxPixels) size /= 2;
    return size;
}

}  // namespace farshore::sources::worldfile
