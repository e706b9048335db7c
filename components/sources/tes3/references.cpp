#include "components/sources/tes3/references.hpp"

#include <algorithm>

namespace farshore::sources::tes3 {
namespace {

/// An object turns about z, then y, then x: each clockwise, and about the world's axis.
osg::Quat rotationOf(const osg::Vec3f& angles) {
    osg::Quat rotation;
    for (int axis = 2; axis >= 0; --axis) {
        if (angles[axis] == 0) continue;
        osg::Quat turn(0, 0, 0, std::cos(angles[axis] / 2));
        turn[axis] = -std::sin(angles[axis] / 2);
        rotation *= turn;
    }
    return rotation;
}

world::Object toObject(const Reference& reference, float sway) {
    const Placement& placement = reference.placement;
    return {reference.id, reference.model, placement.position, rotationOf(placement.angles), placement.scale, {}, sway};
}

}  // namespace

References::References(ReferencesByCell&& references, RadiusOf radiusOf) : radiusOf_(std::move(radiusOf)) {
    for (auto& [cell, inCell] : references) cells_[cell].references = std::move(inCell);
}

void References::sort(const Slot& slot) const {
    const std::scoped_lock lock(slot.mutex);
    if (!slot.radii.empty()) return;

    std::vector<std::pair<float, Reference>> sized;
    sized.reserve(slot.references.size());
    for (const Reference& reference : slot.references) {
        sized.emplace_back(radiusOf_(reference.model) * reference.placement.scale, reference);
    }
    std::ranges::sort(sized, [](const auto& a, const auto& b) {
        return std::pair(a.first, a.second.id) > std::pair(b.first, b.second.id);
    });
    slot.radii.resize(sized.size());
    for (std::size_t at = 0; at < sized.size(); ++at) std::tie(slot.radii[at], slot.references[at]) = sized[at];
}

std::optional<std::vector<world::Object>> References::find(const world::ObjectQuery& query) const {
    std::vector<const Reference*> found;
    forEachCell(cells_, query.area, [&](Cell cell, const Slot& slot) {
        if (found.size() > query.limit || !cell.area().overlaps(query.area)) return;
        sort(slot);
        for (std::size_t at = 0; at < slot.radii.size() && slot.radii[at] >= query.minRadius; ++at) {
            if (query.area.contains(slot.references[at].placement.point())) found.push_back(&slot.references[at]);
        }
    });
    if (found.size() > query.limit) return std::nullopt;

    std::vector<world::Object> objects;
    objects.reserve(found.size());
    for (const Reference* reference : found) objects.push_back(toObject(*reference, 0));
    return objects;
}

std::vector<world::Object> findPlants(const ReferencesByCell& groundcover, const core::Rect& area) {
    std::vector<world::Object> plants;
    forEachCell(groundcover, area, [&](Cell cell, const std::vector<Reference>& references) {
        if (!cell.area().overlaps(area)) return;
        for (const Reference& reference : references) {
            if (area.contains(reference.placement.point())) plants.push_back(toObject(reference, 1));
        }
    });
    return plants;
}

}  // namespace farshore::sources::tes3
