#include "components/world/editindex.hpp"

#include <algorithm>

#include "components/world/boxtree.hpp"

namespace farshore::world {
namespace {

core::Rect quarterOf(const core::Rect& square, int quarter) {
    const osg::Vec2d half = square.size() / 2;
    const osg::Vec2d corner = square.min + osg::Vec2d(quarter % 2 == 0 ? 0 : half.x(), quarter < 2 ? 0 : half.y());
    return {corner, corner + half};
}

}  // namespace

core::Rect footprintOf(const GroundEdit& edit, const WorldInfo& info) {
    return core::Rect{edit.centre, edit.centre}.grown(edit.radius + info.cellSize / cellIntervals);
}

core::Rect EditIndex::rootSquare() const {
    const double width = std::max(info_.area.size().x(), info_.area.size().y());
    return {info_.area.min, info_.area.min + osg::Vec2d(width, width)};
}

EditIndex::Node& EditIndex::homeOf(const GroundEdit& edit) {
    const double width = footprintOf(edit, info_).size().x();
    Node* node = &root_;
    for (core::Rect square = rootSquare(); square.size().x() > 2 * width;) {
        const int quarter = (edit.centre.x() >= square.centre().x()) + 2 * (edit.centre.y() >= square.centre().y());
        std::atomic<Node*>& child = node->children.at(quarter);
        if (child == nullptr) child = &nodes_.emplace_back();
        node = child;
        square = quarterOf(square, quarter);
    }
    return *node;
}

void EditIndex::add(std::span<const GroundEdit> edits) {
    const std::scoped_lock lock(mutex_);
    for (const GroundEdit& edit : edits) {
        Node& home = homeOf(edit);
        home.newest = &items_.emplace_back(edit, items_.size(), home.newest);
    }
    count_ = items_.size();
}

std::vector<GroundEdit> EditIndex::from(std::size_t first) const {
    const std::scoped_lock lock(mutex_);
    std::vector<GroundEdit> edits;
    for (std::size_t i = first; i < items_.size(); ++i) edits.push_back(items_[i].edit);
    return edits;
}

template <class Visit>
bool EditIndex::search(const Node& node, const core::Rect& square, const core::Rect& area, const Visit& visit) const {
    for (const Item* item = node.newest; item != nullptr; item = item->older) {
        if (touch(footprintOf(item->edit, info_), area) && !visit(*item)) return false;
    }
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Node* child = node.children.at(quarter);
        if (child == nullptr) continue;
        const core::Rect part = quarterOf(square, quarter);
        if (touch(part.grown(part.size().x() / 2), area) && !search(*child, part, area, visit)) return false;
    }
    return true;
}

EditIndex::Found EditIndex::find(const core::Rect& area, std::initializer_list<GroundEdit::Kind> kinds) const {
    std::vector<std::pair<std::size_t, const GroundEdit*>> numbered;
    search(root_, rootSquare(), area, [&, count = count_.load()](const Item& item) {
        if (item.number < count && std::ranges::contains(kinds, item.edit.kind))
            numbered.emplace_back(item.number, &item.edit);
        return true;
    });
    std::ranges::sort(numbered);
    Found found;
    found.reserve(numbered.size());
    for (const auto& [number, edit] : numbered) found.push_back(edit);
    return found;
}

bool EditIndex::touches(const core::Rect& area) const {
    return !search(root_, rootSquare(), area, [](const Item&) { return false; });
}

}  // namespace farshore::world
