#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "components/core/geometry.hpp"

namespace farshore::world {

/// Unlike `Rect::overlaps`, sharing an edge is enough, and either may be a point.
[[nodiscard]] inline bool touch(const core::Rect& a, const core::Rect& b) {
    return a.min.x() <= b.max.x() && b.min.x() <= a.max.x() && a.min.y() <= b.max.y() && b.min.y() <= a.max.y();
}

[[nodiscard]] inline core::Rect joined(const core::Rect& a, const core::Rect& b) {
    return {{std::min(a.min.x(), b.min.x()), std::min(a.min.y(), b.min.y())},
            {std::max(a.max.x(), b.max.x()), std::max(a.max.y(), b.max.y())}};
}

/// Calls `visit(column, row)` for each point of the grid in the area or on its edge, or within a rounding error of it.
template <class Visit>
void forEachPointIn(const core::Grid& grid, const core::Rect& area, Visit visit) {
    constexpr double slack = 1e-4;
    const auto range = [&](int axis) {
        if (!(grid.spacing > 0)) return std::pair(0, grid.side);
        const auto bounded = [&](double index) { return static_cast<int>(std::clamp<double>(index, 0, grid.side)); };
        return std::pair(bounded(std::ceil((area.min[axis] - grid.origin[axis]) / grid.spacing - slack)),
                         bounded(std::floor((area.max[axis] - grid.origin[axis]) / grid.spacing + slack) + 1));
    };
    const auto [west, east] = range(0);
    const auto [south, north] = range(1);
    for (int row = south; row < north; ++row) {
        for (int column = west; column < east; ++column) visit(column, row);
    }
}

/// Finds which of a fixed list of boxes touch an area.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const core::Rect> boxes);

    /// There must be a box.
    [[nodiscard]] const core::Rect& bounds() const { return nodes_.front().box; }

    /// Calls `visit(index, box)`. Any two boxes come in the same order in every query.
    template <class Visit>
    void forEachTouching(const core::Rect& area, Visit visit) const {
        for (std::size_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            const bool touches = touch(node.box, area);
            if (touches && node.size == 1) visit(node.index, node.box);
            at += touches ? 1 : node.size;
        }
    }

private:
    struct Node {
        core::Rect box;
        std::size_t size = 1;  ///< Of its subtree, whose other nodes follow it.
        std::size_t index = 0;
    };

    void add(std::span<Node> leaves);

    std::vector<Node> nodes_;
};

}  // namespace farshore::world
