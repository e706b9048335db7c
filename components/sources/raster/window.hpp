#pragma once

#include <algorithm>
#include <cstddef>

namespace farshore::sources::raster {

/// A rectangle of samples: columns from `left` up to, and without, `right`; rows likewise.
struct Window {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    [[nodiscard]] int width() const { return right - left; }
    [[nodiscard]] int height() const { return bottom - top; }
    [[nodiscard]] bool empty() const { return right <= left || bottom <= top; }
    [[nodiscard]] std::size_t count() const { return empty() ? 0 : static_cast<std::size_t>(width()) * height(); }
    [[nodiscard]] bool contains(int x, int y) const { return x >= left && x < right && y >= top && y < bottom; }
    [[nodiscard]] Window grown(int by) const { return {left - by, top - by, right + by, bottom + by}; }
    [[nodiscard]] Window within(const Window& other) const {
        return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                std::min(bottom, other.bottom)};
    }
    /// The samples that cover this window after `levels` halvings.
    [[nodiscard]] Window coarser(int levels) const {
        return {left >> levels, top >> levels, ((right - 1) >> levels) + 1, ((bottom - 1) >> levels) + 1};
    }
    [[nodiscard]] Window finer(int levels) const {
        return {left << levels, top << levels, right << levels, bottom << levels};
    }
};

}  // namespace farshore::sources::raster
