#pragma once

#include <atomic>
#include <deque>
#include <vector>

#include "components/sources/canopy/placed.hpp"
#include "components/sources/heightfield.hpp"
#include "components/sources/worldfile/placementtable.hpp"
#include "components/sources/worldfile/pointtree.hpp"

namespace farshore::sources::worldfile {

/// Placed objects, found by area and size. A size is known only once the model is read, so they are kept in groups of
/// one model, nearly one scale and one wish for foam: a query then reads only the models near it, and passes over
/// whole groups. Rows with few like them share one tree instead, or each query would visit thousands of groups.
class Placements {
    struct Group {
        PlacementKind kind;
        float largestScale = 0;
        PointTree<Placement> rows;

        [[nodiscard]] bool isIn(const core::Rect& area) const;
    };
    struct Loner : Placement {
        PlacementKind kind;
    };

public:
    /// The ground that placed objects take up in one area.
    class Footprints {
    public:
        /// Whether a disc touches any of them. The point and the radius must be within those that were asked for.
        [[nodiscard]] bool touch(const osg::Vec2d& point, float radius) const;
        /// Whether the base of any of them is on a point of the area.
        [[nodiscard]] bool standOn(const osg::Vec2d& point) const;

    private:
        friend class Placements;

        struct Crowd {
            const Group* group;
            const Models::Loaded* model;
        };
        struct Stray : Placement {
            const Models::Loaded* model;
        };

        /// Whether `test(row, model)` holds for any of those whose footprint may be within `radius` of a point.
        template <class Test>
        [[nodiscard]] bool anyNear(const osg::Vec2d& point, float radius, Test test) const;

        std::vector<Crowd> crowds_;
        /// The rows of groups that have few here, in one tree: a point then costs no more for thousands of models.
        PointTree<Stray> strays_;
        float strayReach_ = 0;
    };

    Placements(PlacementTables tables, const HeightField& heights, const Models& models);

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] bool hasContactFoam() const;
    [[nodiscard]] const canopy::Placed& canopy() const { return canopy_; }
    /// Appends them. False as soon as `objects` would pass the query's limit.
    [[nodiscard]] bool find(const world::ObjectQuery& query, std::vector<world::Object>& objects) const;
    /// For discs in `area` of up to `radius`.
    [[nodiscard]] Footprints footprints(const core::Rect& area, float radius) const;

private:
    [[nodiscard]] world::Object toObject(const Placement& row, const PlacementKind& kind,
                                         const Models::Loaded& model) const;

    const HeightField& heights_;
    const Models& models_;
    std::size_t count_;
    canopy::Placed canopy_;
    std::deque<PlacementDetails> details_;
    std::vector<Group> groups_;
    PointTree<Loner> loners_;
    std::size_t lonerCount_ = 0;
    // Of their radii and their footprints' radii, once a query has seen them all.
    mutable std::atomic<float> largestLoner_ = HUGE_VALF;
    mutable std::atomic<float> widestLoner_ = HUGE_VALF;
};

}  // namespace farshore::sources::worldfile
