#include "components/sources/worldfile/placements.hpp"

#include <cmath>
#include <mutex>
#include <tuple>

#include <boost/geometry/algorithms/disjoint.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>

namespace farshore::sources::worldfile {
namespace {

namespace geometry = boost::geometry;

/// The most that one object clears round itself, so that distant models need not be read to know they are no bother.
constexpr float maxFootprintMetres = 250;

float footprintRadius(float spread, float scale) {
    return std::min(spread * scale, maxFootprintMetres);
}

world::Object toObject(const Placement& row, const Models::Loaded& model, const HeightField& heights) {
    const auto radians = [](double degrees) { return osg::DegreesToRadians(degrees); };
    const osg::Quat rotation(radians(row.roll), osg::Y_AXIS, radians(row.pitch), osg::X_AXIS, -radians(row.heading),
                             osg::Z_AXIS);
    return {row.id,    row.model,     {row.point, row.z ? *row.z : heights.at(row.point)}, rotation,
            row.scale, row.teamColor, row.sway.value_or(model.sway.value_or(0)),           row.contactFoam};
}

std::vector<canopy::Placed::Object> canopyObjectsOf(const std::vector<Placement>& rows) {
    std::vector<canopy::Placed::Object> objects;
    objects.reserve(rows.size());
    for (const Placement& row : rows) objects.push_back({row.point, row.model, row.scale});
    return objects;
}

}  // namespace

class Placements::Group {
public:
    void add(const Placement& row) {
        if (rows_.empty()) bounds_ = {row.point, row.point};
        for (const int axis : {0, 1}) {
            bounds_.min[axis] = std::min(bounds_.min[axis], row.point[axis] - 1);
            bounds_.max[axis] = std::max(bounds_.max[axis], row.point[axis] + 1);
        }
        largestScale_ = std::max(largestScale_, row.scale);
        rows_.push_back(row);
    }

    [[nodiscard]] world::ModelId model() const { return rows_.front().model; }
    [[nodiscard]] bool contactFoam() const { return rows_.front().contactFoam; }
    [[nodiscard]] float largestScale() const { return largestScale_; }

    /// Whether `test` holds for any row in the area or on its edge. It stops at the first.
    template <class Test>
    [[nodiscard]] bool any(const core::Rect& area, Test test) const {
        if (!bounds_.overlaps(area)) return false;
        const Tree& index = tree();
        const geometry::model::box<Point> box({area.min.x(), area.min.y()}, {area.max.x(), area.max.y()});
        return std::any_of(index.qbegin(geometry::index::intersects(box)), index.qend(),
                           [&](const Entry& entry) { return test(*entry.second); });
    }

    [[nodiscard]] bool any(const core::Rect& area) const {
        return any(area, [](const Placement&) { return true; });
    }

private:
    using Point = geometry::model::point<double, 2, geometry::cs::cartesian>;
    using Entry = std::pair<Point, const Placement*>;
    using Tree = geometry::index::rtree<Entry, geometry::index::linear<16>>;

    /// Built by the first worker to need it.
    const Tree& tree() const {
        std::call_once(built_, [this] {
            std::vector<Entry> entries;
            entries.reserve(rows_.size());
            for (const Placement& row : rows_) entries.emplace_back(Point(row.point.x(), row.point.y()), &row);
            tree_.emplace(entries);
        });
        return *tree_;
    }

    std::vector<Placement> rows_;
    core::Rect bounds_;
    float largestScale_ = 0;
    mutable std::once_flag built_;
    mutable std::optional<Tree> tree_;
};

Placements::Placements(const std::vector<Placement>& rows, const HeightField& heights, const Models& models)
    : heights_(heights),
      models_(models),
      count_(rows.size()),
      canopy_(canopyObjectsOf(rows), [&models](world::ModelId id) { return models.get(id).model; }) {
    std::map<std::tuple<world::ModelId, int, bool>, Group*> groups;
    for (const Placement& row : rows) {
        Group*& group = groups[{row.model, std::ilogb(row.scale * row.scale), row.contactFoam}];
        if (group == nullptr) group = groups_.emplace_back(std::make_unique<Group>()).get();
        group->add(row);
    }
}

Placements::~Placements() = default;

bool Placements::hasContactFoam() const {
    return std::ranges::any_of(groups_, &Group::contactFoam);
}

bool Placements::find(const world::ObjectQuery& query, std::vector<world::Object>& objects) const {
    std::vector<std::pair<const Placement*, const Models::Loaded*>> found;
    for (const auto& group : groups_) {
        if ((query.onlyContactFoam && !group->contactFoam()) || !group->any(query.area)) continue;
        const Models::Loaded& model = models_.get(group->model());
        if (model.radius * group->largestScale() < query.minRadius) continue;
        const bool tooMany = group->any(query.area, [&](const Placement& row) {
            if (query.area.contains(row.point) && model.radius * row.scale >= query.minRadius) {
                found.emplace_back(&row, &model);
            }
            return objects.size() + found.size() > query.limit;
        });
        if (tooMany) return false;
    }
    for (const auto& [row, model] : found) objects.push_back(toObject(*row, *model, heights_));
    return true;
}

Placements::Footprints Placements::footprints(const core::Rect& area, float radius) const {
    Footprints result;
    for (const auto& group : groups_) {
        if (!group->any(area.grown(radius + maxFootprintMetres))) continue;
        const Models::Loaded& model = models_.get(group->model());
        if (group->any(area.grown(radius + footprintRadius(model.spread, group->largestScale())))) {
            result.groups_.emplace_back(group.get(), &model);
        }
    }
    return result;
}

bool Placements::Footprints::touch(const osg::Vec2d& point, float radius) const {
    return std::ranges::any_of(groups_, [&](const auto& entry) {
        const auto reach = [&](float scale) { return radius + footprintRadius(entry.second->spread, scale); };
        return entry.first->any(core::Rect{point, point}.grown(reach(entry.first->largestScale())),
                                [&](const Placement& row) { return (row.point - point).length() < reach(row.scale); });
    });
}

bool Placements::Footprints::standOn(const osg::Vec2d& point) const {
    return std::ranges::any_of(groups_, [&](const auto& entry) {
        const float reach = footprintRadius(entry.second->spread, entry.first->largestScale());
        return entry.first->any(core::Rect{point, point}.grown(reach), [&](const Placement& row) {
            const osg::Quat undoHeading(osg::DegreesToRadians(row.heading), osg::Z_AXIS);
            const osg::Vec3d inModel = undoHeading * osg::Vec3d(point - row.point, 0) / row.scale;
            return (point - row.point).length() < reach &&
                   entry.second->base.contains(osg::Vec2d(inModel.x(), inModel.y()));
        });
    });
}

}  // namespace farshore::sources::worldfile
