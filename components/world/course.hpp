#pragma once

#include <optional>
#include <vector>

#include <osg/Vec3d>

#include "components/world/boxtree.hpp"
#include "components/world/onmap.hpp"

namespace farshore::world {

/// A river's line, for asking what lies within a reach of it.
class Course {
public:
    /// The point of one stretch that is nearest to another point, on the map.
    struct Foot {
        double distance = 0;
        double level = 0;
        std::size_t stretch = 0;  ///< The index of the line's point before it.
    };

    /// The line has at least two points.
    Course(std::vector<osg::Vec3d> line, double reach);

    [[nodiscard]] const core::Rect& bounds() const { return stretches_.bounds(); }
    /// Of two that are as near, the one upstream.
    [[nodiscard]] std::optional<Foot> nearest(const osg::Vec2d& point) const;
    /// Downstream, and of length 1. It is 0 if the whole line is one point on the map.
    [[nodiscard]] osg::Vec2d direction(const Foot& foot) const;
    /// If false, no point of the area is within reach.
    [[nodiscard]] bool mayReach(const core::Rect& area) const;
    /// The columns and rows of the points of a grid that may be within reach, each once.
    [[nodiscard]] std::vector<std::pair<int, int>> pointsNear(const core::Grid& grid) const;

    /// Calls `visit(foot)` for each stretch within reach.
    template <class Visit>
    void forEachFoot(const osg::Vec2d& point, Visit visit) const {
        stretches_.forEachTouching({point, point}, [&](std::size_t stretch, const core::Rect&) {
            if (const Foot foot = footOn(stretch, point); foot.distance <= reach_) visit(foot);
        });
    }

private:
    [[nodiscard]] Foot footOn(std::size_t stretch, const osg::Vec2d& point) const;

    std::vector<osg::Vec3d> line_;
    double reach_;
    BoxTree stretches_;
};

}  // namespace farshore::world
