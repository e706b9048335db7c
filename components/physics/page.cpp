#include "components/physics/page.hpp"

#include <cmath>
#include <unordered_set>

#include "components/world/sizeclasses.hpp"

namespace farshore::physics {
namespace {

std::vector<Instance> objectsOver(const world::WorldSource& source, const Solids& solids, const core::Rect& tile) {
    std::vector<Instance> found;
    std::unordered_set<world::ObjectId> seen;
    for (const auto [reach, minRadius] : world::sizeClasses(source.info().unitsPerMetre)) {
        const std::vector<world::Object> objects = source.readObjects({tile.grown(reach), minRadius}).value();
        for (const world::Object& object : objects) {
            const osg::BoundingBoxf& box = solids.boxOf(object.model);
            if (!box.valid() || !std::isnormal(object.scale) || !footprintOf(object, box).overlaps(tile)) continue;
            if (!seen.insert(object.id).second) continue;
            if (auto solid = solids.get(object.model)) found.emplace_back(object, std::move(solid));
        }
    }
    return found;
}

}  // namespace

Page buildPage(const world::WorldSource& source, const Solids& solids, const core::Rect& tile, double scale,
               const core::Log& log) {
    Page page;
    log.attempt("some ground has no collision, so bodies stop short of it",
                [&] { page.ground = std::make_unique<Heightfield>(source, tile, scale); });
    log.attempt("some objects have no collision", [&] { page.objects = objectsOver(source, solids, tile); });
    return page;
}

}  // namespace farshore::physics
