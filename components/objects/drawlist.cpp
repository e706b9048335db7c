#include "components/objects/drawlist.hpp"

#include <algorithm>

#include "components/world/onmap.hpp"

namespace farshore::objects {
namespace {

std::uint32_t flagsOf(const Shown& shown) {
    const Batches::Content content = shown.batches->content;
    const core::Tile& tile = shown.batches->tile;
    const std::uint32_t hue = (5U * tile.x + 13U * tile.y + 3U * tile.level) % 1024;  // Neighbours' differ.
    return hue * ChunkRow::FirstHue | (shown.isActive ? ChunkRow::IgnoresRange : 0) |
           (content == Batches::Content::Groundcover ? ChunkRow::IsGroundcover : 0) |
           (content == Batches::Content::FromSource ? ChunkRow::CanBeHidden : 0);
}

bool canShow(const Shown& shown, const render::Frustum& frustum, const render::Horizon& horizon) {
    const osg::BoundingBoxd& bounds = shown.batches->bounds;
    if (shown.batches->sightings.empty()) return false;
    const osg::Vec3f centre = bounds.center() - frustum.eye;
    const osg::Vec3f half = bounds._max - bounds.center();
    return frustum.sees(bounds) &&
           !horizon.hides({centre.x(), centre.y()}, osg::Vec2f(half.x(), half.y()).length(), centre.z() + half.z());
}

}  // namespace

DrawList makeDrawList(std::vector<Shown> shown, const render::Frustum& frustum, render::Horizon horizon,
                      const Situation& situation) {
    const double cellSize = situation.cellSize;
    const osg::Vec2d player = world::onMap(situation.player) / cellSize;
    const core::Rect nearActiveGrid = terrain::activeGrid(situation.player, cellSize).grown(cellSize);
    std::erase_if(shown, [&](const Shown& one) {
        const bool mayIgnoreRange =
            one.batches->content != Batches::Content::Groundcover && nearActiveGrid.overlaps(one.part.area(cellSize));
        const bool isInRange = render::distance(frustum.eye, one.batches->bounds) <= one.batches->longestRange;
        return !(mayIgnoreRange || isInRange) || !canShow(one, frustum, horizon);
    });
    std::ranges::stable_sort(shown, {}, &Shown::distance);

    DrawList list{.horizon = std::move(horizon), .hiddenRevision = situation.hiddenRevision};
    list.chunks.reserve(shown.size());
    list.rows.reserve(shown.size());
    for (const Shown& one : shown) {
        const Batches& batches = *one.batches;
        const osg::Vec2d corner = batches.tile.area(cellSize).min;
        // Rounding to a float can put an object on its own chunk's far edge.
        const core::Rect part = one.part.area(cellSize).grown(one.part == batches.tile ? cellSize : 0);
        const osg::Vec2f from = part.min - corner;
        const osg::Vec2f to = part.max - corner;
        list.chunks.emplace_back(batches.shared_from_this(), &batches);
        list.rows.push_back({.clip = {from.x(), from.y(), to.x(), to.y()},
                             .origin = osg::Vec3d(corner, 0) - frustum.eye,
                             .flags = flagsOf(one),
                             .player = player - core::Tile::under(batches.tile.area(1).min, 0).area(1).min,
                             .cellsPerUnit = static_cast<float>(1 / cellSize),
                             .splitting = one.splitting,
                             .instanceCount = static_cast<std::uint32_t>(batches.instanceCount),
                             .batchedInstances = static_cast<std::uint32_t>(batches.batchedInstances)});
    }
    return list;
}

}  // namespace farshore::objects
