#include <algorithm>
#include <array>
#include <tuple>

#include "components/terrain/patches.hpp"

namespace farshore::terrain {
namespace {

constexpr std::array sides{South, North, West, East};

/// A patch's square, in tiles of the finest level.
struct Square {
    explicit Square(const core::Tile& tile)
        : size(std::int64_t{1} << (tile.level - finestLevel)), west(tile.x * size), south(tile.y * size) {}

    [[nodiscard]] bool touches(const Square& other) const {
        return west <= other.west + other.size && other.west <= west + size && south <= other.south + other.size &&
               other.south <= south + size;
    }
    /// Where a side lies, across its direction.
    [[nodiscard]] std::int64_t line(Side side) const {
        return (side < West ? south : west) + (side == North || side == East ? size : 0);
    }
    [[nodiscard]] std::int64_t start(Side side) const { return side < West ? west : south; }

    std::int64_t size;
    std::int64_t west;
    std::int64_t south;
};

void fillWithOwnHeights(Patches& all, const Patch& patch) {
    const Mesh& mesh = patch.chunk->mesh;
    const int span = patch.intervals * patch.stride;
    for (const Side side : sides) {
        int column = patch.firstColumn + (side == East ? span : 0);
        int row = patch.firstRow + (side == North ? span : 0);
        for (float& height : all.rim(patch, side)) {
            height = mesh.heightAt(column, row, patch.morph);
            (side < West ? column : row) += patch.stride;
        }
    }
}

/// Moves those of a rim's vertices that lie along a leader's rim onto it: all of them, or one at a corner.
void follow(std::span<float> rim, std::int64_t start, std::int64_t size, std::span<const float> leader,
            std::int64_t leaderSize) {
    const auto intervals = std::ssize(rim) - 1;
    const auto leaderIntervals = std::ssize(leader) - 1;
    if (start == leaderSize) {
        rim.front() = leader.back();
    } else if (start + size == 0) {
        rim.back() = leader.front();
    } else {
        const double scale = static_cast<double>(leaderIntervals) / static_cast<double>(leaderSize);
        const double step = scale * static_cast<double>(size) / static_cast<double>(intervals);
        double position = scale * static_cast<double>(start);
        for (float& height : rim) {
            const auto before = std::min(static_cast<std::ptrdiff_t>(position), leaderIntervals - 1);
            const auto share = static_cast<float>(position - static_cast<double>(before));
            height = leader[before] * (1 - share) + leader[before + 1] * share;
            position += step;
        }
    }
}

/// A corner is in two rims; the one that has just changed decides.
void copyCorners(Patches& all, const Patch& patch, Side changed) {
    const std::span<const float> rim = all.rim(patch, changed);
    const std::size_t end = changed == North || changed == East ? patch.intervals : 0;
    all.rim(patch, changed < West ? West : South)[end] = rim.front();
    all.rim(patch, changed < West ? East : North)[end] = rim.back();
}

}  // namespace

void stitch(Patches& all) {
    // Leaders come first. Among equals the more morphed leads, so an edge does not jump when the other one splits.
    std::ranges::sort(all.patches, {}, [](const Patch& patch) {
        return std::tuple(-patch.tile.level, patch.intervals, -patch.morph, patch.tile.x, patch.tile.y);
    });
    std::vector<Square> squares;
    squares.reserve(all.patches.size());
    std::size_t count = 0;
    for (Patch& patch : all.patches) {
        squares.emplace_back(patch.tile);
        patch.firstRim = count;
        count += sides.size() * (patch.intervals + 1);
    }
    all.rims.resize(count);

    for (std::size_t i = 0; i < squares.size(); ++i) {
        const Patch& patch = all.patches[i];
        const Square& square = squares[i];
        fillWithOwnHeights(all, patch);
        for (std::size_t k = i; k-- > 0;) {  // The largest has the last word on a corner.
            const Square& leader = squares[k];
            if (!square.touches(leader)) continue;
            for (const Side side : sides) {
                const auto facing = static_cast<Side>(side ^ 1);
                if (square.line(side) != leader.line(facing)) continue;
                follow(all.rim(patch, side), square.start(side) - leader.start(side), square.size,
                       all.rim(all.patches[k], facing), leader.size);
                copyCorners(all, patch, side);
            }
        }
    }
}

}  // namespace farshore::terrain
