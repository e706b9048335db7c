#include "components/terrain/shadowplan.hpp"

#include <algorithm>
#include <cmath>

#include "components/world/onmap.hpp"

namespace farshore::terrain {
namespace {

constexpr double finestHalfCells = 4;

osg::Vec2d snapped(const osg::Vec2d& point, double texel) {
    return {std::round(point.x() / texel) * texel, std::round(point.y() / texel) * texel};
}

/// `origin` is the centre of the level's first texel.
void stamp(const Leaf& leaf, int level, const osg::Vec2d& origin, double texel, int side, double cellSize,
           std::vector<Stamp>& stamps) {
    const auto firstFrom = [&](const osg::Vec2d& point) {
        const auto along = [&](int i) {
            return static_cast<int>(std::clamp<double>(std::ceil((point[i] - origin[i]) / texel), 0, side));
        };
        return osg::Vec2i(along(0), along(1));
    };
    const core::Rect area = leaf.tile.area(cellSize);
    const osg::Vec2i from = firstFrom(area.min);
    const osg::Vec2i to = firstFrom(area.max);
    if (from.x() == to.x() || from.y() == to.y()) return;
    const core::Rect whole = leaf.chunk->tile.area(cellSize);
    stamps.push_back({{leaf.chunk->shared_from_this(), leaf.chunk},
                      leaf.morph,
                      level,
                      from,
                      to,
                      (origin + osg::Vec2d(from.x(), from.y()) * texel - whole.min) / whole.size().x(),
                      static_cast<float>(texel / whole.size().x())});
}

}  // namespace

int shadowLevels(const settings::Settings& settings, double cellSize) {
    const double times =
        settings.terrain.distantTerrain ? settings.camera.viewingDistance / (finestHalfCells * cellSize) : 1;
    return static_cast<int>(std::clamp(std::ceil(std::log2(times) / 2) + 1, 1.0, 8.0));
}

ShadowPlan planShadows(std::span<const Leaf> leaves, const osg::Vec3d& eye, const osg::Vec3d& towardsSun,
                       const settings::Settings& settings, double cellSize) {
    osg::Vec2d heading(towardsSun.x() + 1e-9, towardsSun.y());
    const double level = heading.normalize();
    ShadowPlan plan{{.sunHeading = heading,
                     .sunSlope = static_cast<float>(towardsSun.z() / std::max(level, 1e-3)),
                     .levels = shadowLevels(settings, cellSize)}};

    const int side = settings.shadows.terrainShadowResolution;
    const osg::Vec2d place = world::onMap(eye);
    const osg::Vec2d bySun(place * heading, place * osg::Vec2d(-heading.y(), heading.x()));
    for (int i = 0; i < plan.block.levels; ++i) {
        const double halfWidth = std::ldexp(finestHalfCells * cellSize, 2 * i);
        const double texel = 2 * halfWidth / side;
        const auto levelRound = [&](const osg::Vec2d& point) {
            const osg::Vec2d centre = snapped(point, texel) - point;
            return osg::Vec4d(centre.x(), centre.y(), 1 / halfWidth, texel);
        };
        plan.block.heightLevels.at(i) = levelRound(place);
        plan.block.ceilingLevels.at(i) = levelRound(bySun);
        const osg::Vec2d origin = snapped(place, texel) - osg::Vec2d(1, 1) * (halfWidth - texel / 2);
        for (const Leaf& leaf : leaves) stamp(leaf, i, origin, texel, side, cellSize, plan.stamps);
    }
    return plan;
}

}  // namespace farshore::terrain
