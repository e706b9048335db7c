#include "components/terrain/quadtree.hpp"

#include <algorithm>
#include <cmath>

#include "components/world/onmap.hpp"

namespace farshore::terrain {
namespace {

/// Children start to grow out of their parent's surface when it splits, and are done at this share of that distance.
constexpr double morphEnd = 0.8;
/// Chunks are built when the eye is this much further out than where they show.
constexpr double margin = 1.1;
/// Objects are taken to reach this far out of their ground's bounds, in cells.
constexpr double overhang = 0.5;

osg::BoundingBoxd boxOf(const core::Rect& area, double lowest, double highest) {
    return {{area.min, lowest}, {area.max, highest}};
}

class Selector {
public:
    explicit Selector(const Survey& survey)
        : survey_(survey), cellSize_(survey.world.cellSize), nearActiveGrid_(survey.activeGrid.grown(cellSize_)) {
        selection_.leaves.reserve(512);
        selection_.soon.reserve(256);
    }

    Selection run() && {
        if (survey_.settings.distantTerrain) {
            visitWorld();
        } else {
            core::forEachTile(nearActiveGrid_.grown(-cellSize_ / 2), 0, cellSize_, [&](const core::Tile& cell) {
                visitRoot(cell, survey_.activeGrid.overlaps(cell.area(cellSize_)));
            });
        }
        return std::move(selection_);
    }

private:
    /// Roots are as large as the world, and those over it always stay, so that a teleport finds ground at once.
    void visitWorld() {
        const core::Rect& world = survey_.world.area;
        const double reach = survey_.viewingDistance;
        const double size = std::max({reach, world.size().x() / 2, world.size().y() / 2, cellSize_});
        const int level = std::min(26, static_cast<int>(std::ceil(std::log2(size / cellSize_))));

        const osg::Vec2d eye = world::onMap(survey_.viewpoint.eye);
        const core::Rect around = core::Rect{eye, eye}.grown(reach * margin);
        core::forEachTile(around, level, cellSize_, [&](const core::Tile& tile) { visitRoot(tile, true); });
        core::forEachTile(world, level, cellSize_, [&](const core::Tile& tile) { survey_.want(tile, {rootPriority}); });
    }

    void visitRoot(const core::Tile& tile, bool shown) {
        const Region guess = regionOf(tile, survey_.world.lowest, survey_.world.highest);
        shown = shown && guess.distance < survey_.viewingDistance;
        const render::Pager::Answer answer = survey_.want(tile, {rootPriority, shown && !survey_.isBackground});
        if (shown && answer.coming) selection_.ready = selection_.complete = false;
        if (answer.page != nullptr) visit(static_cast<const Chunk&>(*answer.page), 0, shown);
    }

    [[nodiscard]] Region regionOf(const core::Tile& tile, double lowest, double highest) const {
        const osg::BoundingBoxd bounds = boxOf(tile.area(cellSize_), lowest, highest);
        return {tile, bounds, render::distance(survey_.viewpoint.eye, bounds)};
    }

    struct Split {
        bool now = false;
        bool soon = false;     ///< It is split, or a short move would split it.
        bool lasting = false;  ///< No short move would join it again.
        float childMorph = 0;
    };

    [[nodiscard]] Split splitOf(const Region& region) const {
        const int level = region.tile.level;
        if (!survey_.settings.distantTerrain) return {level == 0, level == 0, level == 0};
        if (level == finestLevel) return {};

        const core::Rect area = region.tile.area(cellSize_);
        const double limit = survey_.splittingDistance(region.tile);
        const bool straddles = area.overlaps(survey_.activeGrid) && !survey_.activeGrid.contains(area);
        const double distanceSoon = render::distance(survey_.eyeSoon, region.bounds);
        const auto [nearest, furthest] = std::minmax(region.distance, distanceSoon);
        return {.now = region.distance < limit || straddles,
                .soon = nearest < limit * margin || (level > 0 && area.overlaps(nearActiveGrid_)),
                .lasting = furthest * margin < limit,
                .childMorph = static_cast<float>(core::smoothstep(morphEnd, 1.0, region.distance / limit))};
    }

    /// What is not `shown` is only made ready.
    void visit(const Chunk& chunk, float morph, bool shown) {
        const Region region = regionOf(chunk.tile, chunk.mesh.lowest, chunk.mesh.highest);
        const Split split = splitOf(region);
        if (shown && !split.now) {
            selection_.leaves.push_back({region, &chunk, morph});
        } else if (!split.lasting) {
            selection_.soon.push_back(region);
        }
        if (!split.soon) return;

        // A child may rise and fall further than this chunk's samples show.
        const double slack = region.tile.cells() * cellSize_ / 64;
        for (const core::Tile& tile : chunk.tile.children()) {
            const Region guess = regionOf(tile, chunk.mesh.lowest - slack, chunk.mesh.highest + slack);
            if (guess.distance >= survey_.viewingDistance * margin) continue;
            const bool childShown = shown && split.now && guess.distance < survey_.viewingDistance;
            const bool inView = childShown && survey_.maySee(guess.bounds);

            const render::Pager::Answer answer = survey_.want(tile, survey_.urgencyOf(guess, inView));
            if (answer.coming && inView) selection_.ready = false;
            if (answer.coming && childShown) selection_.complete = false;
            if (answer.page != nullptr) {
                visit(static_cast<const Chunk&>(*answer.page), split.childMorph, childShown);
            } else if (childShown) {
                selection_.leaves.push_back({guess, &chunk, morph, answer.coming});
            }
        }
    }

    static constexpr float rootPriority = 1e30F;

    const Survey& survey_;
    double cellSize_;
    core::Rect nearActiveGrid_;  ///< Wherever the player steps next, the active grid is within this.
    Selection selection_;
};

}  // namespace

core::Rect activeGrid(const osg::Vec3d& player, double cellSize) {
    return core::Tile::under(world::onMap(player) / cellSize, 0).area(cellSize).grown(cellSize);
}

Selection select(const Survey& survey) {
    return Selector(survey).run();
}

bool Survey::maySee(const osg::BoundingBoxd& bounds) const {
    const osg::Vec3d reach = osg::Vec3d(1, 1, 1) * (overhang * world.cellSize);
    osg::BoundingBoxd box(bounds._min - reach, bounds._max + reach);
    box._max.z() = std::max(box.zMax(), viewpoint.eye.z());  // The eye may be up among the objects.
    return viewpoint.sees(box);
}

render::Urgency Survey::urgencyOf(const Region& region, bool inView, float weight) const {
    const auto angle = static_cast<float>(region.tile.cells() / (region.distance / world.cellSize + 0.125));
    if (isBackground) return {weight * angle / 1e5F, false, true};
    return {weight * (inView ? angle : angle / 100), inView};
}

}  // namespace farshore::terrain
