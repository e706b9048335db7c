#include "components/world/boxtree.hpp"

namespace farshore::world {

BoxTree::BoxTree(std::span<const core::Rect> boxes) {
    std::vector<Node> leaves;
    leaves.reserve(boxes.size());
    for (const core::Rect& box : boxes) leaves.push_back({box, 1, leaves.size()});
    nodes_.reserve(2 * leaves.size());
    if (!leaves.empty()) add(leaves);
}

void BoxTree::add(std::span<Node> leaves) {
    Node node{leaves.front().box, 2 * leaves.size() - 1, leaves.front().index};
    for (const Node& leaf : leaves) node.box = joined(node.box, leaf.box);
    nodes_.push_back(node);
    if (leaves.size() == 1) return;
    const int axis = node.box.size().x() >= node.box.size().y() ? 0 : 1;
    const auto half = std::ssize(leaves) / 2;
    std::ranges::nth_element(leaves, leaves.begin() + half, {},
                             [axis](const Node& leaf) { return leaf.box.min[axis] + leaf.box.max[axis]; });
    add(leaves.first(half));
    add(leaves.subspan(half));
}

}  // namespace farshore::world
