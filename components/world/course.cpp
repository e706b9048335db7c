#include "components/world/course.hpp"

#include <tuple>
#include <utility>

#include "components/core/segment.hpp"

namespace farshore::world {

Course::Course(std::vector<osg::Vec3d> line, double reach) : line_(std::move(line)), reach_(reach) {
    line_.erase(std::unique(line_.begin(), line_.end()), line_.end());
    if (line_.size() == 1) line_.push_back(line_.front());
    std::vector<core::Rect> boxes;
    for (std::size_t i = 0; i + 1 < line_.size(); ++i) {
        const osg::Vec2d from = onMap(line_[i]);
        const osg::Vec2d to = onMap(line_[i + 1]);
        boxes.push_back(joined({from, from}, {to, to}).grown(reach));
    }
    stretches_ = BoxTree(boxes);
}

Course::Foot Course::footOn(std::size_t stretch, const osg::Vec2d& point) const {
    const osg::Vec3d& from = line_[stretch];
    const osg::Vec3d& to = line_[stretch + 1];
    const osg::Vec2d along = onMap(to - from);
    const osg::Vec2d offset = point - onMap(from);
    const double share = core::nearestShare(offset, along);
    return {(offset - along * share).length(), from.z() + (to.z() - from.z()) * share, stretch};
}

std::optional<Course::Foot> Course::nearest(const osg::Vec2d& point) const {
    std::optional<Foot> best;
    forEachFoot(point, [&](const Foot& foot) {
        if (!best || std::tie(foot.distance, foot.stretch) < std::tie(best->distance, best->stretch)) best = foot;
    });
    return best;
}

osg::Vec2d Course::direction(const Foot& foot) const {
    osg::Vec2d along;
    // A sheer fall has no direction of its own, and takes that of the stretch below it.
    for (std::size_t i = foot.stretch; i + 1 < line_.size() && along.normalize() == 0; ++i)
        along = onMap(line_[i + 1] - line_[i]);
    along.normalize();
    return along;
}

bool Course::mayReach(const core::Rect& area) const {
    bool any = false;
    stretches_.forEachTouching(area, [&](std::size_t, const core::Rect&) { any = true; });
    return any;
}

std::vector<std::pair<int, int>> Course::pointsNear(const core::Grid& grid) const {
    std::vector<std::pair<int, int>> points;
    std::vector<bool> listed;
    stretches_.forEachTouching(grid.area(), [&](std::size_t, const core::Rect& box) {
        forEachPointIn(grid, box, [&](int column, int row) {
            if (listed.empty()) listed.resize(grid.count());
            const std::size_t index = grid.index(column, row);
            if (!listed[index]) points.emplace_back(column, row);
            listed[index] = true;
        });
    });
    return points;
}

}  // namespace farshore::world
