#include "components/sources/worldfile/planttint.hpp"

#include <cmath>

#include "components/core/channels.hpp"

namespace farshore::sources::worldfile {

core::Grid tintGrid(const core::Rect& area, double spacing) {
    const osg::Vec2d origin =
        osg::Vec2d(std::floor(area.min.x() / spacing), std::floor(area.min.y() / spacing)) * spacing;
    const osg::Vec2d size = area.max - origin;
    return {origin, spacing, static_cast<int>(std::ceil(std::max(size.x(), size.y()) / spacing)) + 1};
}

void tintLikeGround(std::span<world::Object> plants, const core::Grid& grid, const world::Ground& ground,
                    const Layers& layers) {
    constexpr float ofFullCanopy = 0.33F;  // About what its shade takes from an sRGB colour by day.
    for (world::Object& plant : plants) {
        const auto nearest = [&](int axis) {
            return static_cast<int>(std::lround((plant.position[axis] - grid.origin[axis]) / grid.spacing));
        };
        const std::size_t point = grid.index(nearest(0), nearest(1));
        osg::Vec3f tint(1, 1, 1);
        if (!ground.tint.empty()) {
            float variation = 0;
            for (const auto& [layer, weights] : ground.layers) {
                variation += layers.variations[layer] * static_cast<float>(weights[point]) / 255;
            }
            tint = core::channels(ground.tint[point]) / (1 - meanDarkening * variation);
        }
        if (!ground.canopy.empty()) tint *= 1 - ofFullCanopy * static_cast<float>(ground.canopy[point].a) / 255;
        plant.teamColor = core::toRgba(tint / std::max({1.0F, tint.x(), tint.y(), tint.z()}));
    }
}

}  // namespace farshore::sources::worldfile
