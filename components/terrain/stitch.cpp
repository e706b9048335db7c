#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "components/terrain/patches.hpp"

namespace farshore::terrain {
namespace {

constexpr std::array sides{South, North, West, East};

/// A patch's square, in tiles of the finest level.
struct Square {
    explicit Square(const core::Tile& tile)
        : size(std::int64_t{1} << (tile.level - finestLevel)), west(tile.x * size), south(tile.y * size) {}

    /// Without branches, which would be mispredicted for thousands of pairs.
    [[nodiscard]] bool touches(const Square& other) const {
        return ((other.west + other.size - west) | (west + size - other.west) | (other.south + other.size - south) |
                (south + size - other.south)) >= 0;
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
        const int column = patch.firstColumn + (side == East ? span : 0);
        const int row = patch.firstRow + (side == North ? span : 0);
        const osg::Vec2f* along = side < West ? &mesh.heights[row * mesh.side + column]
                                              : &mesh.columns[2 * column / (mesh.side - 1) * mesh.side + row];
        const std::span<float> rim = all.rim(patch, side);
        for (std::size_t i = 0; i < rim.size(); ++i) rim[i] = Mesh::morphed(along[i * patch.stride], patch.morph);
    }
}

/// Moves those of a rim's vertices that lie along a leader's rim onto it: all of them, or one at a corner.
/// Returns the longest move.
float follow(std::span<float> rim, std::int64_t start, std::int64_t size, std::span<const float> leader,
             std::int64_t leaderSize) {
    const auto intervals = std::ssize(rim) - 1;
    const auto leaderIntervals = std::ssize(leader) - 1;
    float longest = 0;
    const auto move = [&longest](float& height, float to) {
        longest = std::max(longest, std::abs(to - height));
        height = to;
    };
    if (start == leaderSize) {
        move(rim.front(), leader.back());
    } else if (start + size == 0) {
        move(rim.back(), leader.front());
    } else if (size == leaderSize && intervals == leaderIntervals) {  // The usual case, and the quickest.
        for (std::size_t i = 0; i < rim.size(); ++i) move(rim[i], leader[i]);
    } else {
        const double scale = static_cast<double>(leaderIntervals) / static_cast<double>(leaderSize);
        const double step = scale * static_cast<double>(size) / static_cast<double>(intervals);
        double position = scale * static_cast<double>(start);
        for (float& height : rim) {
            const auto before = std::min(static_cast<std::ptrdiff_t>(position), leaderIntervals - 1);
            const auto share = static_cast<float>(position - static_cast<double>(before));
            move(height, leader[before] * (1 - share) + leader[before + 1] * share);
            position += step;
        }
    }
    return longest;
}

/// How far from a rim those of its leader's vertices are that lie between two of its own.
float gapTo(std::span<const float> rim, std::int64_t start, std::int64_t size, std::span<const float> leader,
            std::int64_t leaderSize) {
    const auto intervals = std::ssize(rim) - 1;
    const auto leaderIntervals = std::ssize(leader) - 1;
    if (size * leaderIntervals < 2 * leaderSize * intervals || start < 0 || start >= leaderSize) return 0;
    const auto step = size * leaderIntervals / (leaderSize * intervals);
    const float* along = &leader[start * leaderIntervals / leaderSize];
    float widest = 0;
    for (std::ptrdiff_t i = 0; i < intervals; ++i) {
        const float rise = (rim[i + 1] - rim[i]) / static_cast<float>(step);
        for (int k = 0; k < step; ++k)
            widest = std::max(widest, std::abs(rim[i] + rise * static_cast<float>(k) - *along++));
    }
    return widest;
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
    for (const Patch& patch : all.patches) fillWithOwnHeights(all, patch);

    for (std::size_t i = 0; i < squares.size(); ++i) {
        Patch& patch = all.patches[i];
        const Square& square = squares[i];
        for (std::size_t k = i; k-- > 0;) {  // The largest has the last word on a corner.
            const Square& leader = squares[k];
            if (!square.touches(leader)) continue;
            for (const Side side : sides) {
                const auto facing = static_cast<Side>(side ^ 1);
                if (square.line(side) != leader.line(facing)) continue;
                Patch& other = all.patches[k];
                const std::int64_t start = square.start(side) - leader.start(side);
                patch.rimShift += follow(all.rim(patch, side), start, square.size, all.rim(other, facing), leader.size);
                const float gap = gapTo(all.rim(patch, side), start, square.size, all.rim(other, facing), leader.size);
                patch.rimGap = std::max(patch.rimGap, gap);
                other.rimGap = std::max(other.rimGap, gap);
                copyCorners(all, patch, side);
            }
        }
    }
}

}  // namespace farshore::terrain
