#include "components/sources/worldfile/placements.hpp"

#include <cmath>
#include <tuple>

#include "components/core/random.hpp"
#include "components/world/onmap.hpp"

namespace farshore::sources::worldfile {
namespace {

/// The most that one object clears round itself, so that distant models need not be read to know they are no bother.
constexpr float maxFootprintMetres = 250;
/// A group with more rows than this in an area is searched where it is, rather than copied.
constexpr std::size_t mostStrays = 64;

float footprintRadius(const Models::Loaded& model, float scale) {
    return std::min(model.spread * scale, maxFootprintMetres);
}

std::vector<canopy::Placed::Object> canopyObjectsOf(const PlacementTables& tables) {
    std::vector<canopy::Placed::Object> objects;
    objects.reserve(tables.count);
    for (const auto& [kind, rows] : tables.groups) {
        for (const Placement& row : rows) objects.push_back({row.point, kind.model, row.scale});
    }
    return objects;
}

}  // namespace

bool Placements::Group::isIn(const core::Rect& area) const {
    return rows.any(area, [](const Placement&) { return true; });
}

Placements::Placements(PlacementTables tables, const HeightField& heights, const Models& models)
    : heights_(heights),
      models_(models),
      count_(tables.count),
      canopy_(canopyObjectsOf(tables), [&models](world::ModelId id) { return models.get(id).model; }),
      details_(std::move(tables.details)) {
    std::vector<Loner> loners;
    for (auto& [kind, rows] : tables.groups) {
        if (rows.size() <= mostStrays && !kind.contactFoam) {
            for (const Placement& row : rows) loners.push_back({row, kind});
            continue;
        }
        const float largestScale = std::ranges::max(rows, {}, &Placement::scale).scale;
        groups_.push_back({kind, largestScale, PointTree(std::move(rows))});
    }
    lonerCount_ = loners.size();
    loners_ = PointTree(std::move(loners));
}

bool Placements::hasContactFoam() const {
    return std::ranges::any_of(groups_, [](const Group& group) { return group.kind.contactFoam; });
}

world::Object Placements::toObject(const Placement& row, const PlacementKind& kind, const Models::Loaded& model) const {
    const auto& [z, pitch, roll, teamColor, sway] = details_[row.details];
    const auto radians = [](double degrees) { return osg::DegreesToRadians(degrees); };
    const osg::Quat rotation(radians(roll), osg::Y_AXIS, radians(pitch), osg::X_AXIS, -radians(row.heading),
                             osg::Z_AXIS);
    // The row's turn in the sequence of its table's seed. Saved games hold these, so they must never change.
    const world::ObjectId id = core::Random(kind.seed + row.number * 0x9e3779b97f4a7c15).bits();
    return {id,        kind.model, {row.point, z ? *z : heights_.at(row.point)}, rotation,
            row.scale, teamColor,  sway.value_or(model.sway.value_or(0)),        kind.contactFoam};
}

bool Placements::find(const world::ObjectQuery& query, std::vector<world::Object>& objects) const {
    std::vector<std::tuple<const Placement*, const PlacementKind*, const Models::Loaded*>> found;
    if (!query.onlyContactFoam && query.minRadius <= largestLoner_) {
        std::size_t seen = 0;
        float largest = 0;
        float widest = 0;
        const bool tooMany = loners_.any(query.area, [&](const Loner& row) {
            const Models::Loaded& model = models_.get(row.kind.model);
            const float radius = model.radius * row.scale;
            largest = std::max(largest, radius);
            widest = std::max(widest, footprintRadius(model, row.scale));
            ++seen;
            if (query.area.contains(row.point) && radius >= query.minRadius)
                found.emplace_back(&row, &row.kind, &model);
            return objects.size() + found.size() > query.limit;
        });
        if (tooMany) return false;
        if (seen == lonerCount_) {
            largestLoner_ = largest;
            widestLoner_ = widest;
        }
    }
    for (const Group& group : groups_) {
        if ((query.onlyContactFoam && !group.kind.contactFoam) || !group.isIn(query.area)) continue;
        const Models::Loaded& model = models_.get(group.kind.model);
        if (model.radius * group.largestScale < query.minRadius) continue;
        const bool tooMany = group.rows.any(query.area, [&](const Placement& row) {
            if (query.area.contains(row.point) && model.radius * row.scale >= query.minRadius) {
                found.emplace_back(&row, &group.kind, &model);
            }
            return objects.size() + found.size() > query.limit;
        });
        if (tooMany) return false;
    }
    for (const auto& [row, kind, model] : found) objects.push_back(toObject(*row, *kind, *model));
    return true;
}

Placements::Footprints Placements::footprints(const core::Rect& area, float radius) const {
    Footprints result;
    std::vector<Footprints::Stray> strays;
    static_cast<void>(
        loners_.any(area.grown(radius + std::min(maxFootprintMetres, widestLoner_.load())), [&](const Loner& row) {
            const Models::Loaded& model = models_.get(row.kind.model);
            const float reach = footprintRadius(model, row.scale);
            if (!world::touch(area.grown(radius + reach), {row.point, row.point})) return false;
            strays.push_back({static_cast<const Placement&>(row), &model});
            result.strayReach_ = std::max(result.strayReach_, reach);
            return false;
        }));
    for (const Group& group : groups_) {
        if (!group.isIn(area.grown(radius + maxFootprintMetres))) continue;
        const Models::Loaded& model = models_.get(group.kind.model);
        const float reach = footprintRadius(model, group.largestScale);
        const std::size_t before = strays.size();
        const bool isCrowd = group.rows.any(area.grown(radius + reach), [&](const Placement& row) {
            strays.push_back({row, &model});
            return strays.size() > before + mostStrays;
        });
        if (isCrowd) {
            strays.resize(before);
            result.crowds_.push_back({&group, &model});
        } else if (strays.size() > before) {
            result.strayReach_ = std::max(result.strayReach_, reach);
        }
    }
    result.strays_ = PointTree(std::move(strays));
    return result;
}

template <class Test>
bool Placements::Footprints::anyNear(const osg::Vec2d& point, float radius, Test test) const {
    const auto within = [&](float reach) { return core::Rect{point, point}.grown(radius + reach); };
    return strays_.any(within(strayReach_), [&](const Stray& stray) { return test(stray, *stray.model); }) ||
           std::ranges::any_of(crowds_, [&](const Crowd& crowd) {
               return crowd.group->rows.any(within(footprintRadius(*crowd.model, crowd.group->largestScale)),
                                            [&](const Placement& row) { return test(row, *crowd.model); });
           });
}

bool Placements::Footprints::touch(const osg::Vec2d& point, float radius) const {
    return anyNear(point, radius, [&](const Placement& row, const Models::Loaded& model) {
        return (row.point - point).length() < radius + footprintRadius(model, row.scale);
    });
}

bool Placements::Footprints::standOn(const osg::Vec2d& point) const {
    return anyNear(point, 0, [&](const Placement& row, const Models::Loaded& model) {
        const osg::Quat undoHeading(osg::DegreesToRadians(row.heading), osg::Z_AXIS);
        const osg::Vec3d inModel = undoHeading * osg::Vec3d(point - row.point, 0) / row.scale;
        return (point - row.point).length() < footprintRadius(model, row.scale) &&
               model.base.contains(world::onMap(inModel));
    });
}

}  // namespace farshore::sources::worldfile
