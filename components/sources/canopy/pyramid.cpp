#include "components/sources/canopy/pyramid.hpp"

#include <cmath>

namespace farshore::sources::canopy {
namespace {

using Node = Pyramid::Node;

constexpr double maxIndex = 1 << 29;

std::int64_t indexAt(double squares) {
    return static_cast<std::int64_t>(std::clamp(std::floor(squares), -maxIndex, maxIndex));
}

std::vector<Node> halved(std::vector<Node> nodes) {
    for (Node& node : nodes) {
        const std::int64_t column = static_cast<std::int32_t>(node.square);
        const std::int64_t row = (node.square - column) / nextRow;
        node.square = (row >> 1) * nextRow + (column >> 1);
    }
    sortBySquare(nodes);
    std::vector<Node> parents;
    for (const Node& node : nodes) {
        if (parents.empty() || parents.back().square != node.square) parents.push_back({node.square});
        parents.back().cover = parents.back().cover + node.cover * 0.25F;
    }
    return parents;
}

/// A grid's line, between the middles of two squares.
struct Between {
    std::int64_t before;
    float onward;  ///< From 0 at that square's middle to 1 at the next's.
};

std::vector<Between> linesOf(const core::Grid& grid, int axis, double squareSize) {
    std::vector<Between> lines;
    for (int line = 0; line < grid.side; ++line) {
        const double squares = grid.point(line, line)[axis] / squareSize - 0.5;
        lines.push_back({indexAt(squares), static_cast<float>(squares - std::floor(squares))});
    }
    return lines;
}

}  // namespace

Square squareAt(const osg::Vec2d& point, double squareSize) {
    return indexAt(point.y() / squareSize) * nextRow + indexAt(point.x() / squareSize);
}

Pyramid::Pyramid(std::vector<Node> nodes, double squareSize) : squareSize_(squareSize) {
    for (;; nodes = halved(std::move(nodes))) {
        std::vector<Node> level;
        level.reserve(std::ranges::count_if(nodes, &Cover::shows, &Node::cover));
        std::ranges::copy_if(nodes, std::back_inserter(level), &Cover::shows, &Node::cover);
        if (level.empty()) return;
        levels_.push_back(std::move(level));
    }
}

std::vector<Cover> Pyramid::sample(const core::Grid& grid) const {
    std::size_t level = 0;
    double squareSize = squareSize_;
    for (; level < levels_.size() && squareSize < grid.spacing; ++level) squareSize *= 2;
    if (level == levels_.size()) return {};

    const std::vector<Between> columns = linesOf(grid, 0, squareSize);
    const std::vector<Between> rows = linesOf(grid, 1, squareSize);
    const std::int64_t west = columns.front().before;
    std::vector<Cover> squares(columns.back().before + 2 - west);
    std::vector<Cover> covers;
    for (int y = 0; y < grid.side; ++y) {
        std::ranges::fill(squares, Cover());
        bool any = false;
        for (const int north : {0, 1}) {
            const Square first = (rows[y].before + north) * nextRow + west;
            const float weight = north == 1 ? rows[y].onward : 1 - rows[y].onward;
            for (auto node = std::ranges::lower_bound(levels_[level], first, {}, &Node::square);
                 node != levels_[level].end() && node->square < first + std::ssize(squares); ++node) {
                squares[node->square - first] = squares[node->square - first] + node->cover * weight;
                any = true;
            }
        }
        if (!any) continue;
        covers.resize(grid.count());
        for (int x = 0; x < grid.side; ++x) {
            const auto [before, onward] = columns[x];
            covers[grid.index(x, y)] = squares[before - west] * (1 - onward) + squares[before - west + 1] * onward;
        }
    }
    return covers;
}

}  // namespace farshore::sources::canopy
