#include "components/water/sheets.hpp"

#include <algorithm>
#include <cmath>

namespace farshore::water {
namespace {

class Gatherer {
public:
    explicit Gatherer(const Lookout& lookout) : lookout_(lookout), eye_(lookout.viewpoint.eye) {}

    void addSea(double level) {
        const Wet wet = wetUnder(level);
        if (!wet.bounds.valid()) return;
        const core::Rect cut = lookout_.isSeaInfinite ? core::Rect().grown(1e30) : lookout_.world.area;
        const core::Rect round{{wet.bounds.xMin(), wet.bounds.yMin()}, {wet.bounds.xMax(), wet.bounds.yMax()}};
        if (!round.overlaps(cut)) return;
        sheets_.sea = cut;
        weigh(level, wet.angle);

        const auto mayBeWet = [&](const core::Rect& area) {
            const double furthest = (area.centre() - onMap()).length() + area.size().length() / 2;
            return area.overlaps(round) && area.overlaps(cut) && furthest >= wet.nearest;
        };
        const Grids grids = gridsAt(level, lookout_.grids.wavyReach, mayBeWet);
        append(grids, grids.wavy, blockOf(level, cut), lookout_.isSeaInfinite ? sheets_.uncut : sheets_.wavy);
    }

    void addLake(int number, const world::LakeShape& shape, double level) {
        const core::Rect area = shape.grid.area();
        const osg::BoundingBoxd box = boxOf(area, level);
        if (!shows(box)) return;
        SheetBlock block = blockOf(level, area);
        block.lake = number;
        block.side = shape.grid.side;
        block.margin = static_cast<float>(shape.margin / shape.grid.spacing * world::LakeShape::stepsPerSpacing);
        if (render::distance(eye_, box) < lookout_.grids.wavyReach) {
            const Grids grids =
                gridsAt(level, lookout_.grids.reach, [&](const core::Rect& part) { return part.overlaps(area); });
            append(grids, grids.wavy, block, sheets_.wavy);
            append(grids, grids.flat, block, sheets_.flat);
        } else {
            block.grid.gridMax = {1, 1};
            block.origin = area.min - onMap();
            block.spacing = static_cast<float>(area.size().x());
            sheets_.flat.push_back(block);
        }
        weigh(level, angleOf(box, area.size().x() * area.size().y() / 2));
    }

    void addRibbon(const Ribbon& ribbon) {
        if (!shows(ribbon.bounds)) return;
        ribbon.lay(eye_, render::distance(eye_, ribbon.bounds) / lookout_.viewpoint.pixelsPerRadian, sheets_.rivers);
        const double angle = angleOf(ribbon.bounds, ribbon.area);
        if (angle > largestAngle_) weigh(ribbon.levelNear(eye_), angle);
    }

    Sheets finish() && { return std::move(sheets_); }

private:
    /// Where the ground in view lies under the sea.
    struct Wet {
        osg::BoundingBoxd bounds;
        double nearest = HUGE_VAL;  ///< On the map.
        double angle = 0;
    };

    [[nodiscard]] osg::Vec2d onMap() const { return {eye_.x(), eye_.y()}; }

    [[nodiscard]] osg::BoundingBoxd boxOf(const core::Rect& area, double level) const {
        return {{area.min, level - lookout_.crest}, {area.max, level + lookout_.crest}};
    }

    [[nodiscard]] bool shows(const osg::BoundingBoxd& box) const {
        if (!lookout_.viewpoint.sees(box) || render::distance(eye_, box) > lookout_.grids.reach) return false;
        const osg::Vec3f centre = box.center() - eye_;
        const osg::Vec3f half = box._max - box.center();
        return !lookout_.horizon.hides({centre.x(), centre.y()}, std::hypot(half.x(), half.y()), centre.z() + half.z());
    }

    /// Roughly the solid angle of so much level water within a box.
    [[nodiscard]] double angleOf(const osg::BoundingBoxd& box, double area) const {
        const double height = std::abs(eye_.z() - box.center().z()) + 1e-3;
        const double distance = std::max(render::distance(eye_, box), height);
        return area * height / (distance * std::pow(distance + box.radius(), 2));
    }

    void weigh(double level, double angle) {
        if (angle <= largestAngle_) return;
        largestAngle_ = angle;
        sheets_.largestLevel = level;
    }

    [[nodiscard]] Wet wetUnder(double level) const {
        Wet wet;
        const auto add = [&](const core::Rect& area) {
            const osg::BoundingBoxd box = boxOf(area, level);
            if (!shows(box)) return;
            wet.bounds.expandBy(box);
            wet.nearest = std::min(wet.nearest, render::distance({onMap(), level}, box));
            wet.angle += angleOf(box, area.size().x() * area.size().y());
        };
        if (!lookout_.leavesReachAllTheWay || lookout_.leaves.empty()) {
            add(core::Rect{onMap(), onMap()}.grown(lookout_.grids.reach));
            return wet;
        }
        for (const terrain::Leaf& leaf : lookout_.leaves) {
            if (leaf.bounds.zMin() >= level) continue;
            const core::Rect area = leaf.tile.area(lookout_.world.cellSize);
            if (leaf.bounds.zMax() < level || leaf.tile != leaf.chunk->tile) {
                add(area);
            } else if (lookout_.viewpoint.sees(boxOf(area, level))) {
                const osg::Vec2d size = area.size() / terrain::blocksAcross;
                for (int i = 0; i < terrain::blocksAcross * terrain::blocksAcross; ++i) {
                    const int row = i / terrain::blocksAcross;
                    const osg::Vec2d corner = area.min + osg::Vec2d(i % terrain::blocksAcross, row) * size.x();
                    if (leaf.chunk->relief.blocks.at(i).lowest < level) add({corner, corner + size});
                }
            }
        }
        return wet;
    }

    [[nodiscard]] SheetBlock blockOf(double level, const core::Rect& cut) const {
        const osg::Vec2d least = cut.min - onMap();
        const osg::Vec2d most = cut.max - onMap();
        return {.level = static_cast<float>(level - eye_.z()),
                .cut = osg::Vec4d(least.x(), least.y(), most.x(), most.y())};
    }

    template <class Test>
    [[nodiscard]] Grids gridsAt(double level, double reach, Test mayBeWet) const {
        Grids::Options options = lookout_.grids;
        options.reach = std::min(options.reach, reach);
        return {eye_ - osg::Vec3d(0, 0, level), options,
                [&](const core::Rect& area) { return mayBeWet(area) && shows(boxOf(area, level)); }};
    }

    void append(const Grids& grids, std::span<const GridBlock> from, SheetBlock block,
                std::vector<SheetBlock>& to) const {
        block.origin = grids.origin - onMap();
        block.spacing = static_cast<float>(grids.spacing);
        for (const GridBlock& one : from) to.emplace_back(block).grid = one;
    }

    const Lookout& lookout_;
    osg::Vec3d eye_;
    Sheets sheets_;
    double largestAngle_ = 0;
};

}  // namespace

Sheets sheetsInView(const world::Waters& waters, std::span<const Ribbon> ribbons, const Lookout& lookout) {
    Gatherer gatherer(lookout);
    if (waters.seaLevel) gatherer.addSea(*waters.seaLevel);
    for (std::size_t i = 0; i < waters.lakeLevels.size(); ++i)
        gatherer.addLake(static_cast<int>(i), waters.lakeShapes()[i], waters.lakeLevels[i]);
    for (const Ribbon& ribbon : ribbons) gatherer.addRibbon(ribbon);
    return std::move(gatherer).finish();
}

}  // namespace farshore::water
