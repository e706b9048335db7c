#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <boost/sort/spreadsort/integer_sort.hpp>
#include <osg/Vec4f>

#include "components/core/geometry.hpp"

namespace farshore::sources::canopy {

/// One square of a lattice whose corner is at the origin. They sort row by row, and the next to the east is one more.
using Square = std::int64_t;
inline constexpr Square nextRow = Square{1} << 32;

/// Points too far to number go to the outermost squares.
[[nodiscard]] Square squareAt(const osg::Vec2d& point, double squareSize);

/// In about linear time.
template <class Item>
void sortBySquare(std::vector<Item>& items) {
    boost::sort::spreadsort::integer_sort(
        items.begin(), items.end(), [](const Item& item, unsigned bits) { return item.square >> bits; },
        [](const Item& a, const Item& b) { return a.square < b.square; });
}

/// What objects do to some ground. Each number is a mean over that ground, from 0 to 1.
struct Cover {
    osg::Vec4f paint;   ///< Their colour times the share that they hide, and that share.
    float cleared = 0;  ///< The share that is within their reach.

    /// Whether it would round to more than nothing in a byte.
    [[nodiscard]] bool shows() const { return std::max(paint.w(), cleared) >= 0.5F / 255; }
    [[nodiscard]] Cover operator+(const Cover& other) const { return {paint + other.paint, cleared + other.cleared}; }
    [[nodiscard]] Cover operator*(float factor) const { return {paint * factor, cleared * factor}; }
};

/// Cover over the map, with its means over squares of twice the size, four times, and so on. Bare ground takes no room.
class Pyramid {
public:
    struct Node {
        Square square = 0;
        Cover cover;
    };

    Pyramid() = default;
    /// `nodes` are in order, at most one to a square.
    Pyramid(std::vector<Node> nodes, double squareSize);

    /// At each point, blended between the middles of the least squares that are no smaller than the grid's.
    /// Empty where all is bare.
    [[nodiscard]] std::vector<Cover> sample(const core::Grid& grid) const;

private:
    double squareSize_ = 1;
    std::vector<std::vector<Node>> levels_;
};

}  // namespace farshore::sources::canopy
