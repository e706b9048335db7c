#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "components/world/boxtree.hpp"

namespace farshore::sources::worldfile {

/// Finds items by their `point`, for any thread. It is a k-d tree that sorts them in place, and only where it is asked:
/// millions that nobody goes near cost a few passes, and no index.
template <class Item>
class PointTree {
public:
    explicit PointTree(std::vector<Item> items = {})
        : items_(std::move(items)), root_(std::make_unique<Node>(items_)) {}

    /// Whether `test` holds for any item in the area or on its edge. It stops at the first. Their order does not depend
    /// on what was asked before.
    template <class Test>
    [[nodiscard]] bool any(const core::Rect& area, Test test) const {
        return root_->any(area, test);
    }

private:
    class Node {
    public:
        explicit Node(std::span<Item> items) : items_(items) {
            if (!items.empty()) bounds_ = {items.front().point, items.front().point};
            for (const Item& item : items) bounds_ = world::joined(bounds_, {item.point, item.point});
        }

        template <class Test>
        bool any(const core::Rect& area, Test& test) {
            constexpr std::size_t leafSize = 32;
            if (!world::touch(bounds_, area)) return false;
            if (items_.size() <= leafSize) {
                return std::ranges::any_of(items_, [&](const Item& item) {
                    return world::touch({item.point, item.point}, area) && test(item);
                });
            }
            std::call_once(isSplit_, [this] { split(); });
            return low_->any(area, test) || high_->any(area, test);
        }

    private:
        /// No other thread reads these items meanwhile, since every way to them leads through this node.
        void split() {
            const int axis = bounds_.size().y() > bounds_.size().x() ? 1 : 0;
            const std::size_t half = items_.size() / 2;
            std::ranges::nth_element(items_, items_.begin() + half, {},
                                     [axis](const Item& item) { return item.point[axis]; });
            low_ = std::make_unique<Node>(items_.first(half));
            high_ = std::make_unique<Node>(items_.subspan(half));
        }

        std::span<Item> items_;
        core::Rect bounds_;
        std::once_flag isSplit_;
        std::unique_ptr<Node> low_;
        std::unique_ptr<Node> high_;
    };

    std::vector<Item> items_;
    std::unique_ptr<Node> root_;
};

}  // namespace farshore::sources::worldfile
