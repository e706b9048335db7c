#pragma once

#include <memory>
#include <vector>

#include "components/sources/heightfield.hpp"
#include "components/sources/worldfile/channel.hpp"
#include "components/world/course.hpp"

namespace farshore::sources::worldfile {

/// The ground with the beds of lakes and rivers carved into it. Elevation data has neither.
class Beds final : public HeightField {
public:
    /// `still` holds the sea and the lakes.
    Beds(std::shared_ptr<const HeightField> ground, world::Waters still, std::span<const world::River> rivers);

    /// The data's, so that a new lake changes no rule elsewhere.
    [[nodiscard]] const Extent& extent() const override { return ground_->extent(); }
    [[nodiscard]] const Extent& carvedExtent() const { return extent_; }
    [[nodiscard]] float at(const osg::Vec2d& point) const override { return carved(point, ground_->at(point)); }
    void read(const core::Grid& grid, std::span<float> heights) const override;

    /// A quick test. If false, no lake or river has any bearing on the area.
    [[nodiscard]] bool mayTouch(const core::Rect& area) const;
    /// Whether carved ground of that height is in a lake or a river.
    [[nodiscard]] bool isWet(const osg::Vec2d& point, float height) const;
    /// The share that is bed or bank, over about `footprint` metres round carved ground of that height.
    [[nodiscard]] float shoreAt(const osg::Vec2d& point, float height, double footprint) const;

private:
    struct Basin {
        const world::LakeShape* shape;
        double level;
        double shelf;  ///< How far from the shore it is at its full depth.
        double depth;

        /// Over the level, at a distance inside the outline.
        [[nodiscard]] double heightAt(double inside) const;
    };
    struct Stream {
        Channel channel;
        world::Course course;

        /// The nearest, with a level that has no step where two stretches are as near.
        [[nodiscard]] std::optional<world::Course::Foot> footAt(const osg::Vec2d& point) const;
    };

    /// Calls `visit(basin, inside)`.
    template <class Visit>
    void forEachBasin(const osg::Vec2d& point, Visit visit) const;
    [[nodiscard]] float carved(const osg::Vec2d& point, float ground) const;
    [[nodiscard]] double withLakes(const osg::Vec2d& point, double ground) const;
    [[nodiscard]] double withRivers(const osg::Vec2d& point, double ground) const;
    [[nodiscard]] double clearOfSea(double ground) const;

    std::shared_ptr<const HeightField> ground_;
    world::Waters still_;
    Extent extent_;
    std::vector<Basin> basins_;
    std::vector<Stream> streams_;
    world::BoxTree basinTree_;
    world::BoxTree streamTree_;
};

}  // namespace farshore::sources::worldfile
