#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <initializer_list>
#include <mutex>
#include <span>
#include <vector>

#include "components/world/groundedit.hpp"

namespace farshore::world {

/// All that an edit can change: a hole's quads may stick out of its circle.
[[nodiscard]] core::Rect footprintOf(const GroundEdit& edit, const WorldInfo& info);

/// Edits in order, in a loose quad tree that only grows. Searches take no lock, so a worker never holds up an edit.
class EditIndex {
public:
    using Found = std::vector<const GroundEdit*>;

    explicit EditIndex(const WorldInfo& info) : info_(info) {}

    /// Their centres are in the world's area. A search finds all of them or none.
    void add(std::span<const GroundEdit> edits);
    [[nodiscard]] std::vector<GroundEdit> from(std::size_t first) const;
    /// Those of these kinds whose footprint touches the area, oldest first.
    [[nodiscard]] Found find(const core::Rect& area, std::initializer_list<GroundEdit::Kind> kinds) const;
    [[nodiscard]] bool touches(const core::Rect& area) const;

private:
    struct Item {
        GroundEdit edit;
        std::size_t number;
        const Item* older;  ///< In the same node.
    };
    /// Its items have their centres in its square, and reach at most half its width outside.
    struct Node {
        std::array<std::atomic<Node*>, 4> children{};
        std::atomic<const Item*> newest = nullptr;
    };

    [[nodiscard]] core::Rect rootSquare() const;
    Node& homeOf(const GroundEdit& edit);
    /// Until `visit` returns false.
    template <class Visit>
    bool search(const Node& node, const core::Rect& square, const core::Rect& area, const Visit& visit) const;

    const WorldInfo& info_;
    Node root_;
    std::atomic<std::size_t> count_ = 0;
    mutable std::mutex mutex_;  ///< Over the deques, but not what is in them.
    std::deque<Node> nodes_;
    std::deque<Item> items_;
};

}  // namespace farshore::world
