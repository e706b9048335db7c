#include "components/terrain/occlusion.hpp"

#include <algorithm>
#include <cmath>

#include "components/world/onmap.hpp"

namespace farshore::terrain {
namespace {

/// How far what is drawn of a patch may be from its chunk's heights.
double slackOf(const Patch& patch, const render::Viewpoint& viewpoint, const PatchOptions& options) {
    return (2 * options.errorPixels + 1) * patch.distance / viewpoint.pixelsPerRadian + patch.rimShift;
}

bool isAbove(const Leaf& leaf, const osg::Vec3d& eye, double cellSize) {
    const osg::Vec2d place = world::onMap(eye);
    if (!leaf.tile.area(cellSize).contains(place)) return false;
    const Mesh& mesh = leaf.chunk->mesh;
    const core::Rect area = leaf.chunk->tile.area(cellSize);
    const osg::Vec2d at = (place - area.min) / area.size().x() * (mesh.side - 1);
    const int column = std::min(static_cast<int>(at.x()), mesh.side - 2);
    const int row = std::min(static_cast<int>(at.y()), mesh.side - 2);
    const auto height = [&](int east, int north) { return mesh.heightAt(column + east, row + north, leaf.morph); };
    return eye.z() > std::max({height(0, 0), height(0, 1), height(1, 0), height(1, 1)});
}

/// A circle round an area of the map, from the eye.
struct Disc {
    Disc(const core::Rect& area, const osg::Vec3d& eye)
        : centre(area.centre() - world::onMap(eye)), radius(area.size().length() / 2) {}

    /// Whether a line of sight can cross this and then the other.
    [[nodiscard]] bool mayLeadTo(const Disc& other) const {
        const double distance = centre.length();
        const double otherDistance = other.centre.length();
        if (otherDistance + other.radius < distance - radius) return false;
        if (distance <= radius || otherDistance <= other.radius) return true;
        const double apart = std::acos(std::clamp(centre * other.centre / (distance * otherDistance), -1.0, 1.0));
        return apart <= std::asin(radius / distance) + std::asin(other.radius / otherDistance);
    }

    osg::Vec2d centre;
    double radius;
};

std::vector<Disc> holesIn(const Patches& patches, const osg::Vec3d& eye) {
    std::vector<Disc> holes;
    for (const Patch& patch : patches.patches) {
        if (patch.chunk->holes) holes.emplace_back(*patch.chunk->holes, eye);
    }
    return holes;
}

}  // namespace

render::Horizon horizonOf(const Patches& patches, std::span<const Leaf> leaves, const render::Viewpoint& viewpoint,
                          const PatchOptions& options) {
    const osg::Vec3d& eye = viewpoint.eye;
    const auto holdsEye = [&](const Leaf& leaf) { return isAbove(leaf, eye, options.cellSize); };
    if (!viewpoint.isPerspective || std::ranges::none_of(leaves, holdsEye)) return {};

    render::Horizon horizon(static_cast<float>(options.cellSize / 8));
    const std::vector<Disc> holes = holesIn(patches, eye);
    for (const Patch& patch : patches.patches) {
        const Chunk& chunk = *patch.chunk;
        const core::Rect area = patch.tile.area(options.cellSize);
        const double width = area.size().x();
        const double descent = std::max(0.0, eye.z() - chunk.mesh.highest) / (patch.distance + width);
        if (patch.tile != chunk.tile || descent >= chunk.relief.steepest) continue;
        // Through a hole, the eye sees under all the ground beyond it.
        if (std::ranges::any_of(holes, [&](const Disc& hole) { return hole.mayLeadTo({area, eye}); })) continue;

        // Only the walls that lie across the line of sight.
        const osg::Vec2f corner = area.min - world::onMap(eye);
        const bool runNorth = std::abs(corner.x() + width / 2) > std::abs(corner.y() + width / 2);
        const osg::Vec2f along = runNorth ? osg::Vec2d(0, width) : osg::Vec2d(width, 0);
        const osg::Vec2f across = osg::Vec2f(along.y(), along.x()) / Relief::cuts;
        const auto offset = static_cast<float>(-eye.z() - slackOf(patch, viewpoint, options));
        osg::Vec2f from = corner;
        for (const Relief::Wall& wall : chunk.relief.walls[runNorth]) {
            from += across;
            horizon.addWall(from, from + along, wall, offset);
        }
    }
    horizon.close();
    return horizon;
}

void cullBlocks(Patches& patches, const render::Horizon& horizon, const render::Viewpoint& viewpoint,
                const PatchOptions& options) {
    for (Patch& patch : patches.patches) {
        if (patch.tile != patch.chunk->tile) continue;
        const core::Rect area = patch.tile.area(options.cellSize);
        const double width = area.size().x() / blocksAcross;
        const double slack = slackOf(patch, viewpoint, options);
        const Mesh& mesh = patch.chunk->mesh;
        const bool isAllInView = viewpoint.seesAllOf({{area.min, mesh.lowest}, {area.max, mesh.highest}});

        patch.blocks = 0;
        for (int i = 0; i < blocksAcross * blocksAcross; ++i) {
            const Relief::Block& block = patch.chunk->relief.blocks[i];
            const int row = i / blocksAcross;
            const osg::Vec2d corner = area.min + osg::Vec2d(i % blocksAcross, row) * width;
            // A hem hangs below the block.
            const osg::BoundingBoxd box({corner, block.lowest - 3 * slack - patch.rimGap},
                                        {corner + osg::Vec2d(width, width), block.highest + slack});
            if (block.highest < options.hiddenBelow || !(isAllInView || viewpoint.sees(box))) continue;
            const osg::Vec3f centre = box.center() - viewpoint.eye;
            const auto top = static_cast<float>(box.zMax() - viewpoint.eye.z());
            if (!horizon.hides({centre.x(), centre.y()}, static_cast<float>(width * 0.7072), top))
                patch.blocks |= 1 << i;
        }
    }
    std::erase_if(patches.patches, [](const Patch& patch) { return patch.blocks == 0; });
}

}  // namespace farshore::terrain
