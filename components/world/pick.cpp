#include "components/world/pick.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <unordered_map>
#include <unordered_set>

#include "components/world/answers.hpp"
#include "components/world/ray.hpp"
#include "components/world/sizeclasses.hpp"

namespace farshore::world {
namespace {

/// A double is good to 0.0001 there.
constexpr double furthestStart = 1e12;

/// Ground may pass the stated range of heights, which can come from an overview, and objects may hover.
constexpr double headroomMetres = 1000;
/// Past the data, the ground is flat after this far and this many times the range of heights.
constexpr double shelfMetres = 4000;
constexpr double foothillWidths = 16;

/// A model's bound is rounded to floats.
constexpr double boundSlack = 1.001;

/// Ground is read in patches of at most this many intervals.
constexpr int patchIntervals = 16;

osg::BoundingBoxd grown(const osg::BoundingBoxd& box, double margin) {
    return {box._min - osg::Vec3d(margin, margin, margin), box._max + osg::Vec3d(margin, margin, margin)};
}

osg::BoundingBoxd boundsOf(const WorldInfo& info) {
    const core::Rect area =
        info.area.grown(shelfMetres * info.unitsPerMetre + foothillWidths * (info.highest - info.lowest));
    const double headroom = headroomMetres * info.unitsPerMetre;
    return {{area.min, info.lowest - headroom}, {area.max, info.highest + headroom}};
}

osg::BoundingBoxd boundsOf(const Ray& ray, Stretch stretch) {
    osg::BoundingBoxd box;
    box.expandBy(ray.at(stretch.from));
    box.expandBy(ray.at(stretch.to));
    return box;
}

/// A search that moves along the ray in steps: for the ground, or for one class of objects.
struct Sweep {
    Stretch left;
    double step = 0;
    double reach = 0;  ///< How far from the ray it looks for objects. 0 for the ground.
    float minRadius = 0;
};

class Picker {
public:
    /// The ray's direction is of unit length.
    Picker(const WorldSource& source, const ObjectEditTree& edits, const Ray& ray, double length)
        : source_(source),
          edits_(edits),
          bounds_(boundsOf(source.info())),
          spacing_(source.info().cellSize / cellIntervals),
          ray_(ray),
          limit_(length) {}

    std::optional<Hit> run() && {
        tryPlaced();
        tryFloor();
        // The sweep that is furthest behind goes next, so none runs far past what another will hit.
        for (std::vector<Sweep> sweeps = plan();;) {
            std::erase_if(sweeps, [&](const Sweep& sweep) { return sweep.left.empty() || sweep.left.from > limit_; });
            if (sweeps.empty()) return hit_;
            Sweep& sweep = *std::ranges::min_element(sweeps, {}, [](const Sweep& each) { return each.left.from; });
            const Stretch stretch{sweep.left.from, std::min({sweep.left.from + sweep.step, sweep.left.to, limit_})};
            sweep.left.from += sweep.step;
            sweep.reach > 0 ? tryObjects(stretch, sweep) : tryGround(stretch);
        }
    }

private:
    /// Objects, each with the distance to its bounding sphere.
    using Near = std::vector<std::pair<double, const Object*>>;

    [[nodiscard]] std::vector<Sweep> plan() const {
        // A step is measured on the map, so a steep ray takes few.
        const double steepness = 1 / std::max(std::hypot(ray_.direction.x(), ray_.direction.y()), 1e-6);
        std::vector<Sweep> sweeps{{clipped(ray_, {0, limit_}, bounds_), (patchIntervals - 1) * spacing_ * steepness}};
        for (const auto [reach, minRadius] : sizeClasses(source_.info().unitsPerMetre)) {
            sweeps.push_back(
                {clipped(ray_, {0, limit_}, grown(bounds_, reach)), 4 * reach * steepness, reach, minRadius});
        }
        return sweeps;
    }

    void keep(double distance, const osg::Vec3d& normal, const std::optional<Object>& object) {
        limit_ = distance;
        hit_ = {ray_.at(distance), normal, object};
    }

    /// The flat ground outside the bounds.
    void tryFloor() {
        const double descent = -ray_.direction.z();
        if (descent == 0) return;
        const double distance = (ray_.origin.z() - source_.heightAt({bounds_.xMax(), bounds_.yMax()})) / descent;
        if (distance < 0 || distance > limit_ || bounds_.contains(ray_.at(distance))) return;
        keep(distance, {0, 0, std::copysign(1, descent)}, std::nullopt);
    }

    void tryGround(Stretch stretch) {
        const osg::BoundingBoxd box = grown(boundsOf(ray_, stretch), spacing_ / 1024);  // For rounding.
        const osg::Vec2d corner =
            osg::Vec2d(std::floor(box.xMin() / spacing_), std::floor(box.yMin() / spacing_)) * spacing_;
        const double width = std::max(box.xMax() - corner.x(), box.yMax() - corner.y());
        const core::Grid grid{corner, spacing_, static_cast<int>(width / spacing_) + 2};
        const std::vector<float> heights = heightsIn(source_, grid);
        const auto misses = [&](const auto& some) {
            const auto [low, high] = std::ranges::minmax(some);
            return low > box.zMax() || high < box.zMin();
        };
        if (misses(heights)) return;
        const core::Grid quads = quadsOf(grid);
        const std::vector<std::uint8_t> holes = holesIn(source_, quads);
        for (int row = 0; row + 1 < grid.side; ++row) {
            for (int column = 0; column + 1 < grid.side; ++column) {
                if (!holes.empty() && holes[quads.index(column, row)] != 0) continue;
                const auto point = [&](int east, int north) {
                    return osg::Vec3d(grid.point(column + east, row + north),
                                      heights[grid.index(column + east, row + north)]);
                };
                const std::array quad{point(0, 0), point(1, 0), point(1, 1), point(0, 1)};
                if (misses(std::array{quad[0].z(), quad[1].z(), quad[2].z(), quad[3].z()})) continue;
                for (const int third : {1, 3}) {
                    const auto crossing = crossTriangle(ray_, limit_, quad[0], quad[2], quad[third]);
                    if (crossing) keep(crossing->distance, crossing->normal, std::nullopt);
                }
            }
        }
    }

    void tryObjects(Stretch stretch, const Sweep& sweep) {
        const osg::BoundingBoxd box = grown(boundsOf(ray_, stretch), sweep.reach);
        const core::Rect area{{box.xMin(), box.yMin()}, {box.xMax(), box.yMax()}};
        const std::vector<Object> objects = source_.readObjects({area, sweep.minRadius}).value();
        Near near;
        for (const Object& object : objects) {
            const std::optional<double> distance = distanceToBound(object);
            if (!distance || !tried_.insert(object.id).second) continue;
            if (!edits_.of(object.id).hidesOriginal()) near.emplace_back(*distance, &object);
        }
        tryInOrder(near);
    }

    void tryPlaced() {
        const auto mayBeMet = [&](const ObjectEditTree::Cluster& cluster) {
            const std::optional<double> reach = reachOf(cluster.model);
            return reach && !clipped(ray_, {0, limit_}, grown(cluster.origins, *reach * cluster.largestScale)).empty();
        };
        Near near;
        edits_.forEachPlaced(mayBeMet, [&](const Object& object) {
            if (const std::optional<double> distance = distanceToBound(object)) near.emplace_back(*distance, &object);
        });
        tryInOrder(near);
    }

    void tryInOrder(Near& near) {
        std::ranges::sort(near);  // So that a hit spares the triangles behind it.
        for (const auto& [distance, object] : near) tryObject(*object);
    }

    void tryObject(const Object& object) {
        if (!distanceToBound(object)) return;
        const osg::Quat back = object.rotation.conj();
        const Ray local{back * (ray_.origin - object.position) / object.scale, back * ray_.direction / object.scale};
        if (const std::optional<Crossing> crossing = crossModel(local, limit_, modelOf(object.model))) {
            keep(crossing->distance, object.rotation * crossing->normal * std::copysign(1, object.scale), object);
        }
    }

    /// Where the ray enters the object's bounding sphere, if what is left of the segment touches that.
    std::optional<double> distanceToBound(const Object& object) {
        const osg::BoundingSpheref& bound = modelOf(object.model).bound;
        const double radius = boundSlack * bound.radius() * std::abs(object.scale);
        const osg::Vec3d toCentre =
            object.position - ray_.origin + object.rotation * osg::Vec3d(bound.center()) * object.scale;
        const double along = toCentre * ray_.direction;
        const double halfChord2 = radius * radius - (toCentre - ray_.direction * along).length2();
        if (!(halfChord2 > 0)) return std::nullopt;
        const double halfChord = std::sqrt(halfChord2);
        if (along + halfChord < 0 || along - halfChord > limit_) return std::nullopt;
        return along - halfChord;
    }

    /// How far a placed model reaches from its origin. One that the source lacks is not drawn, and must not spoil every
    /// pick in the world.
    std::optional<double> reachOf(ModelId model) {
        const auto [reach, isNew] = reaches_.try_emplace(model);
        if (!isNew) return reach->second;
        try {
            const osg::BoundingSpheref& bound = modelOf(model).bound;
            return reach->second = boundSlack * (bound.center().length() + bound.radius());
        } catch (const std::exception&) {
            return std::nullopt;
        }
    }

    const Model& modelOf(ModelId id) {
        std::shared_ptr<const Model>& model = models_[id];
        if (!model) model = source_.readModel(id);
        return *model;
    }

    const WorldSource& source_;
    const ObjectEditTree& edits_;
    osg::BoundingBoxd bounds_;
    double spacing_;
    Ray ray_;
    double limit_;  ///< The distance to the nearest hit so far, or else to the segment's end.
    std::optional<Hit> hit_;
    std::unordered_set<ObjectId> tried_;
    std::unordered_map<ModelId, std::shared_ptr<const Model>> models_;
    std::unordered_map<ModelId, std::optional<double>> reaches_;
};

}  // namespace

std::optional<Hit> pick(const WorldSource& source, const ObjectEditTree& edits, const osg::Vec3d& start,
                        const osg::Vec3d& end) {
    const osg::Vec3d way = end - start;
    const double length = std::hypot(way.x(), way.y(), way.z());
    if (!(start.length() <= furthestStart) || way.isNaN() || !std::isfinite(length)) {
        throw std::invalid_argument("pick: a segment must be finite, and start within 1e12 of the origin");
    }
    if (length == 0) return std::nullopt;
    return Picker(source, edits, {start, way / length}, length).run();
}

}  // namespace farshore::world
