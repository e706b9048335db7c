#include <climits>
#include <deque>

#include "components/core/random.hpp"
#include "components/terrain/patches.hpp"
#include "tests/paging/world.hpp"
#include "tests/support/property.hpp"

namespace farshore::terrain {
namespace {

using core::Tile;
using test::pick;

constexpr double cell = 128;

int intervalsAt(int level, int vertexLodMod) {
    return detailOf(level, {.vertexLodMod = vertexLodMod}).intervals;
}

TEST(Detail, EachStepOfVertexLodModDoublesOrHalvesTheIntervals) {
    for (int level = 0; level <= 26; ++level) EXPECT_EQ(intervalsAt(level, 0), 64);
    for (int mod = -6; mod <= 3; ++mod) EXPECT_EQ(intervalsAt(5, mod), std::ldexp(64, mod));
}

TEST(Detail, AnyVertexLodModIsSafeAndLeavesNearGroundAndMapsAlone) {
    for (const int mod : {INT_MIN, -64, -7, -1, 1, 4, 31, 32, INT_MAX}) {
        for (int level = finestLevel; level <= 26; ++level) {
            SCOPED_TRACE(testing::Message() << "mod " << mod << ", level " << level);
            const Detail detail = detailOf(level, {.vertexLodMod = mod});
            const double inData = std::ldexp(64, level);
            EXPECT_GE(detail.intervals, level < 0 ? inData : 1);
            EXPECT_LE(detail.intervals, std::min<double>(inData, maxIntervals));
            EXPECT_EQ(detail.mapSide, detailOf(level, {}).mapSide);
            EXPECT_EQ(detail.compositeSide, detailOf(level, {}).compositeSide);
        }
    }
}

TEST(Detail, CompositeMapsFollowTheirThreeSettings) {
    EXPECT_EQ(detailOf(-1, {}).compositeSide, 0);
    EXPECT_EQ(detailOf(0, {}).compositeSide, 512);
    EXPECT_EQ(detailOf(-3, {.compositeMapLevel = -3, .compositeMapResolution = 100}).compositeSide, 100);
    EXPECT_EQ(detailOf(5, {}, true).compositeSide, 0);
    EXPECT_EQ(detailOf(2, {}).piecesAcross, 1);
    EXPECT_EQ(detailOf(5, {}).piecesAcross, 8);
    EXPECT_EQ(detailOf(3, {.maxCompositeGeometrySize = 3}).piecesAcross, 4);
}

/// Level ground of 5 x 5 samples, with one of them raised.
std::vector<float> spike(int column, int row, float height) {
    std::vector<float> heights(25);
    heights[row * 5 + column] = height;
    return heights;
}

TEST(Mesh, MorphsToTheParentsTrianglesWhichAreSplitFromSouthWestToNorthEast) {
    const Mesh mesh = makeMesh(spike(2, 2, 8), 4, 2, {});
    EXPECT_EQ(mesh.heightAt(2, 2, 1), 8);
    EXPECT_EQ(mesh.heightAt(1, 2, 1), 4);
    EXPECT_EQ(mesh.heightAt(1, 1, 1), 4);
    EXPECT_EQ(mesh.heightAt(3, 1, 1), 0);
    EXPECT_EQ(mesh.heightAt(1, 1, 0.25F), 1);
    EXPECT_EQ(mesh.heightAt(1, 1, 0), 0);
    EXPECT_EQ(std::pair(mesh.lowest, mesh.highest), std::pair(0.0F, 8.0F));
}

TEST(Mesh, IsCoarsenedOnlyWithinTheToleranceAndLessAtTheWaterline) {
    const Mesh mesh = makeMesh(spike(2, 2, 8), 4, 2, {});
    EXPECT_EQ(mesh.errors, (std::vector<float>{0, 4, 8}));
    EXPECT_EQ(mesh.stepWithin(3), 0);
    EXPECT_EQ(mesh.stepWithin(5), 1);
    EXPECT_EQ(mesh.stepWithin(9), 2);
    EXPECT_EQ(makeMesh(spike(2, 2, 8), 4, 2, 1.0).stepWithin(9), 0);
    EXPECT_EQ(makeMesh({0, 1, 2, 3, 4, 5, 6, 7, 8}, 2, 1, {}).stepWithin(1e-3), 1) << "a plane needs one quad";
}

/// Sees everything within `eye.z()` of the point below it.
render::Viewpoint lookingDown(const osg::Vec3d& eye) {
    return {osg::Matrixd::translate(-eye), osg::Matrixd::perspective(100, 1, 1, 2), 1000, 1000, 1, 1e6};
}

/// The quad tree over level ground at height 0.
struct Plain {
    Selection selected() {
        const auto want = [&](const Tile& tile, render::Urgency) -> render::Pager::Answer {
            if (isMissing(tile)) return {nullptr, true};
            chunks.emplace_back().tile = tile;
            chunks.back().mesh.highest = highestIn(tile);
            return {&chunks.back()};
        };
        return select({world.facts, settings, lookingDown(eye), reach, activeGrid(player, cell), eye, want});
    }

    test::MadeWorld world;
    settings::Terrain settings{.distantTerrain = true};
    osg::Vec3d eye{300, 300, 2};
    osg::Vec3d player = eye;
    double reach = 5000;
    std::function<bool(const Tile&)> isMissing = [](const Tile&) { return false; };
    std::function<float(const Tile&)> highestIn = [](const Tile&) { return 0.0F; };  ///< Of its chunk's samples.
    std::deque<Chunk> chunks;
};

Plain anyPlain() {
    Plain plain;
    plain.settings.lodFactor = std::pow(2, pick(-16, 4) / 4.0);
    plain.eye = osg::Vec3d(pick(-2500, 2500) * 8, pick(-2500, 2500) * 8, pick(0, 1) * pick(0, 800));
    plain.player = plain.eye + osg::Vec3d(pick(-900, 900), pick(-900, 900), 0) * pick(0, 1);
    plain.reach = pick(1000, 40'000);
    return plain;
}

double distanceTo(const Tile& tile, const osg::Vec3d& eye, double highest = 0) {
    const core::Rect area = tile.area(cell);
    return render::distance(eye, {{area.min, 0}, {area.max, highest}});
}

/// Between its parent's samples, ground may rise by as much as they are apart.
bool mayBeInReach(const Tile& tile, const Plain& plain) {
    return distanceTo(tile, plain.eye, tile.parent().cells() * cell / world::cellIntervals) < plain.reach;
}

bool straddles(const Tile& tile, const osg::Vec3d& player) {
    const osg::Vec2d corner(std::floor(player.x() / cell) - 1, std::floor(player.y() / cell) - 1);
    const core::Rect grid{corner * cell, (corner + osg::Vec2d(3, 3)) * cell};
    return grid.overlaps(tile.area(cell)) && !grid.contains(tile.area(cell));
}

RC_GTEST_PROP(QuadTree, LeavesCoverTheGroundInReachOnceAndParentsStandInForMissingChunks, ()) {
    Plain plain = anyPlain();
    plain.isMissing = [seed = pick(0, 1000), share = pick(0, 3)](const Tile& tile) {
        return tile.level < 6 && static_cast<int>(core::hash(tile.x, tile.y, seed * 32 + tile.level) % 10) < share;
    };
    const Selection selection = plain.selected();
    std::vector<core::Rect> areas;
    for (const Leaf& leaf : selection.leaves) {
        const bool missing = plain.isMissing(leaf.tile);
        RC_ASSERT(leaf.chunk->tile == (missing ? leaf.tile.parent() : leaf.tile) && leaf.awaited == missing);
        areas.push_back(leaf.tile.area(cell));
        RC_ASSERT(std::ranges::count_if(areas, [&](const auto& area) { return area.overlaps(areas.back()); }) == 1);
    }
    RC_ASSERT(selection.complete == std::ranges::none_of(selection.leaves, &Leaf::awaited));

    const double radius = std::sqrt(plain.reach * plain.reach - plain.eye.z() * plain.eye.z()) - 0.01;
    for (int i = 0; i < 200; ++i) {  // A spiral in from the rim.
        const osg::Vec2d point = osg::Vec2d(plain.eye.x(), plain.eye.y()) +
                                 osg::Vec2d(std::cos(i * 2.4), std::sin(i * 2.4)) * radius * std::pow(0.97, i);
        RC_ASSERT(std::ranges::any_of(areas, [&](const core::Rect& area) { return area.contains(point); }));
    }
}

RC_GTEST_PROP(QuadTree, AChunkShowsFromItsSizeTimesTheLodFactorAndNeverStraddlesTheActiveGrid, ()) {
    Plain plain = anyPlain();
    const auto isFineEnough = [&](const Tile& tile) {
        return distanceTo(tile, plain.eye) >= tile.cells() * cell * plain.settings.lodFactor &&
               !straddles(tile, plain.player);
    };
    const Selection selection = plain.selected();
    RC_ASSERT(selection.ready && !selection.leaves.empty());
    for (const Leaf& leaf : selection.leaves) {
        RC_ASSERT(leaf.tile.cells() >= 0.125 && mayBeInReach(leaf.tile, plain));
        RC_ASSERT(leaf.tile.cells() == 0.125 || isFineEnough(leaf.tile));
        RC_ASSERT(leaf.tile.cells() >= 128 || !isFineEnough(leaf.tile.parent()));  // A root has no parent.
    }
}

TEST(QuadTree, ATileJustOutOfReachShowsBecauseItsGroundMayRiseIntoReach) {
    Plain plain;
    plain.eye = plain.player = {3840, 14776, 427};
    plain.reach = 13621;
    const Selection level = plain.selected();
    const auto isOutOfReach = [&](const Leaf& leaf) { return distanceTo(leaf.tile, plain.eye) >= plain.reach; };
    ASSERT_EQ(std::ranges::count_if(level.leaves, isOutOfReach), 1);
    const Tile rim = std::ranges::find_if(level.leaves, isOutOfReach)->tile;
    EXPECT_TRUE(mayBeInReach(rim, plain));

    plain.highestIn = [&](const Tile& tile) { return tile == rim ? 128.0F : 0.0F; };
    const Selection hilly = plain.selected();
    const auto hill = std::ranges::find(hilly.leaves, rim, &Leaf::tile);
    ASSERT_NE(hill, hilly.leaves.end());
    EXPECT_LT(hill->distance, plain.reach);
}

TEST(QuadTree, ChildrenAppearOnTheirParentsSurfaceAndThenLeaveIt) {
    Plain plain;
    plain.player = {-9000, 0, 0};
    const auto morphFrom = [&](double height) {
        plain.eye.z() = height;
        const Selection selection = plain.selected();
        const auto leaf = std::ranges::find(selection.leaves, Tile{2, 0, 0}, &Leaf::tile);
        return leaf == selection.leaves.end() ? -1 : leaf->morph;
    };
    EXPECT_EQ(morphFrom(8 * cell + 1), -1);
    EXPECT_NEAR(morphFrom(8 * cell - 1), 1, 0.001);
    EXPECT_EQ(morphFrom(4 * cell + 1), 0);
}

TEST(QuadTree, IsNotReadyWhileAChunkInViewIsAwaited) {
    Plain plain;
    plain.isMissing = [](const Tile& tile) { return tile == Tile::under({20, 20}, 4); };
    EXPECT_TRUE(plain.selected().ready);
    EXPECT_FALSE(plain.selected().complete);
    plain.isMissing = [](const Tile& tile) { return tile.level == finestLevel; };
    EXPECT_FALSE(plain.selected().ready);
}

RC_GTEST_PROP(QuadTree, WithoutDistantTerrainOnlyTheNineCellsShow, ()) {
    Plain plain = anyPlain();
    plain.settings.distantTerrain = false;
    plain.reach = 7168;
    double cells = 0;
    for (const Leaf& leaf : plain.selected().leaves) {
        RC_ASSERT(activeGrid(plain.player, cell).contains(leaf.tile.area(cell)) && !straddles(leaf.tile, plain.player));
        cells += leaf.tile.cells() * leaf.tile.cells();
    }
    RC_ASSERT(cells == 9.0);
}

/// Any partition into chunks that agree on nothing: each has its own heights, morph and distance.
struct Jumble {
    void fill(const Tile& tile, int depth = 0) {
        for (const Tile& child : tile.children()) {
            if (child.level > finestLevel && random.unit() < 0.55F - 0.05F * static_cast<float>(depth)) {
                fill(child, depth + 1);
            } else {
                const core::Rect area = child.area(cell);
                const Chunk* chunk = make(child.level < 2 && random.unit() < 0.2F ? tile : child);
                leaves.push_back(
                    {{child, {{area.min, 0}, {area.max, 0}}, random.between(0, 5000)}, chunk, random.unit()});
            }
        }
    }

    const Chunk* make(const Tile& tile) {
        const int intervals = intervalsAt(tile.level, vertexLodMod);
        std::vector<float> heights(static_cast<std::size_t>(samplesFor(intervals)) * samplesFor(intervals));
        const float base = random.between(-50, 50);
        const float roughness = random.between(0, 10);
        for (float& height : heights) height = base + roughness * random.unit();
        Chunk& chunk = *chunks.emplace_back(std::make_shared<Chunk>());
        chunk.tile = tile;
        chunk.mesh = makeMesh(heights, intervals, intervalsAt(tile.level + 1, vertexLodMod) / 2, {});
        return &chunk;
    }

    core::Random random;
    int vertexLodMod;
    std::vector<std::shared_ptr<Chunk>> chunks;
    std::vector<Leaf> leaves;
};

/// The widest gap between a patch's outermost vertices and another's outline, where they touch.
double widestGap(Patches& all, const Patch& patch, const Patch& other) {
    const core::Rect own = patch.tile.area(cell);
    const core::Rect its = other.tile.area(cell);
    if (!own.grown(1).overlaps(its)) return 0;
    const auto lineOf = [](const core::Rect& area, int side) { return (side % 2 ? area.max : area.min)[side < West]; };
    double widest = 0;
    for (const Side side : {South, North, West, East}) {
        const auto facing = static_cast<Side>(side ^ 1);
        if (lineOf(own, side) != lineOf(its, facing)) continue;
        const int axis = side < West ? 0 : 1;
        const std::span<const float> outline = all.rim(other, facing);
        for (int i = 0; i <= patch.intervals; ++i) {
            const double along = own.min[axis] + own.size().x() * i / patch.intervals;
            const double at = (along - its.min[axis]) / its.size().x() * other.intervals;
            if (at < 0 || at > other.intervals) continue;
            const int before = std::min(static_cast<int>(at), other.intervals - 1);
            const double height = std::lerp(outline[before], outline[before + 1], at - before);
            widest = std::max(widest, std::abs(height - all.rim(patch, side)[i]));
        }
    }
    return widest;
}

RC_GTEST_PROP(Stitch, NeighboursShareEdgeHeightsOrTheHemCoversTheGap, ()) {
    Jumble jumble{core::Random(pick(0, 1'000'000)), pick(-3, 3)};
    jumble.fill({pick(0, 3), pick(-1, 0), pick(-1, 0)});
    Patches all = makePatches(jumble.leaves, lookingDown({0, 0, 1e4}), {.errorPixels = pick(0, 2) * 0.5});
    RC_ASSERT(all.patches.size() == jumble.leaves.size());
    double widest = 0;
    for (const Patch& patch : all.patches) {
        RC_ASSERT(all.rim(patch, South).front() == all.rim(patch, West).front() &&
                  all.rim(patch, South).back() == all.rim(patch, East).front() &&
                  all.rim(patch, North).front() == all.rim(patch, West).back() &&
                  all.rim(patch, North).back() == all.rim(patch, East).back());
        for (const Patch& other : all.patches) {
            const double gap = widestGap(all, patch, other);
            // A patch's vertices are all on a larger one's outline; the hems cover the converse.
            const bool follows = patch.tile.level < other.tile.level;
            widest = std::max(widest, gap - (follows ? 0 : std::min(patch.rimGap, other.rimGap)));
        }
    }
    RC_ASSERT(widest < 1e-4);
}

TEST(Chunks, A256CellWorldAtVertexLodModMinus6HasMeshesThroughTheSourcesHeights) {
    test::MadeWorld world;
    world.height = [](const osg::Vec2d& point) { return 40 * std::sin(point.x() / 300) * std::cos(point.y() / 170); };
    const ChunkBuilder builder(world, {.terrain = {.vertexLodMod = -6}}, false);
    for (int level = finestLevel; level <= 8; ++level) {
        SCOPED_TRACE(level);
        const Tile tile = Tile::under({-3.3, 5.7}, level);
        const core::Rect area = tile.area(cell);
        const auto chunk = std::static_pointer_cast<Chunk>(builder.build(tile));
        const std::array leaves{Leaf{{tile, {{area.min, -40}, {area.max, 40}}}, chunk.get()}};
        const Patch patch = makePatches(leaves, lookingDown({0, 0, 1e5}), {}).patches.at(0);
        ASSERT_EQ(patch.intervals, level < 0 ? 64 >> -level : 1);
        const core::Grid grid{area.min, area.size().x() / patch.intervals, patch.intervals + 1};
        for (int row = 0; row < grid.side; ++row) {
            for (int column = 0; column < grid.side; ++column) {
                ASSERT_EQ(chunk->mesh.heightAt(column * patch.stride, row * patch.stride, 0),
                          world.height(grid.point(column, row)));
            }
        }
    }
}

TEST(Chunks, HeightsThatAreNotNumbersAreRefused) {
    test::MadeWorld world;
    world.height = [](const osg::Vec2d& point) { return point.x() > 8 ? NAN : 0; };
    EXPECT_THROW(static_cast<void>(ChunkBuilder(world, {}, false).build({finestLevel, 0, 0})), std::runtime_error);
}

}  // namespace
}  // namespace farshore::terrain
