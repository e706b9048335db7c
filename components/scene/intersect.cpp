#include "components/scene/intersect.hpp"

#include <osgUtil/LineSegmentIntersector>
#include <osgUtil/RayIntersector>

namespace farshore::scene {
namespace {

struct Search {
    /// The intersector is in the scene's own coordinates.
    void answer(osgUtil::Intersector& intersector) const {
        if (intersector.disabled() || intersector.reachedLimit()) return;
        if (auto* group = dynamic_cast<osgUtil::IntersectorGroup*>(&intersector)) {
            for (const auto& member : group->getIntersectors()) answer(*member);
        } else if (auto* line = dynamic_cast<osgUtil::LineSegmentIntersector*>(&intersector)) {
            const double length = (line->getEnd() - line->getStart()).length();
            report(*line, line->getEnd(), [length](auto& found, double distance) { found.ratio = distance / length; });
        } else if (auto* ray = dynamic_cast<osgUtil::RayIntersector*>(&intersector)) {
            const osg::Vec3d end = ray->getStart() + ray->getDirection() * (reach / ray->getDirection().length());
            report(*ray, end, [](auto& found, double distance) { found.distance = distance; });
        }
    }

    template <class Intersector, class SetDistance>
    void report(Intersector& intersector, const osg::Vec3d& end, SetDistance setDistance) const {
        const osg::Vec3d& start = intersector.getStart();
        // A viewer asks with whatever its camera's matrices give.
        if (!(start.length() < 1e12 && std::isfinite(end.length())) || start == end) return;
        const std::optional<world::Hit> hit = pick(start, end);
        if (!hit) return;
        typename Intersector::Intersection found;
        setDistance(found, (hit->position - start).length());
        found.nodePath = visitor.getNodePath();
        found.matrix = visitor.getModelMatrix();
        found.localIntersectionPoint = hit->position;
        found.localIntersectionNormal = hit->normal;
        intersector.insertIntersection(found);
    }

    osgUtil::IntersectionVisitor& visitor;
    const Pick& pick;
    double reach;
};

}  // namespace

void intersect(osgUtil::IntersectionVisitor& visitor, const Pick& pick, double reach) {
    if (visitor.getIntersector() == nullptr) return;
    // A clone is in the coordinates of the node being visited, and hands its hits to the original.
    const osg::ref_ptr<osgUtil::Intersector> local = visitor.getIntersector()->clone(visitor);
    Search{visitor, pick, reach}.answer(*local);
}

}  // namespace farshore::scene
