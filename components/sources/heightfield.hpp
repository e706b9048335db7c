#pragma once

#include <optional>
#include <span>

#include "components/core/geometry.hpp"

namespace farshore::sources {

/// Heights over the whole plane, in metres, for any thread.
class HeightField {
public:
    struct Extent {
        core::Rect area;  ///< Centred on the origin. Outside it the ground sinks to a flat sea floor.
        double lowest = 0;
        double highest = 0;
        double sampleSpacing = 0;  ///< Of the data.
        double lowestSample = 0;   ///< Of the data, where `lowest` may be the floor's.
    };

    virtual ~HeightField() = default;

    [[nodiscard]] virtual const Extent& extent() const = 0;
    /// The exact height. Quick enough to call for each of a million trees.
    [[nodiscard]] virtual float at(const osg::Vec2d& point) const = 0;
    /// `at` for each point. A grid much coarser than the data may get smoothed heights.
    virtual void read(const core::Grid& grid, std::span<float> heights) const = 0;

    /// The data's own height, which differs from `at` where a bed was made up under a flat sea.
    [[nodiscard]] virtual float surveyedAt(const osg::Vec2d& point) const { return at(point); }
    /// Where WGS 84 degrees lie, if the data has a georeference.
    [[nodiscard]] virtual std::optional<osg::Vec2d> fromLonLat(double /*longitude*/, double /*latitude*/) const {
        return std::nullopt;
    }
    [[nodiscard]] virtual bool isGeoreferenced() const { return false; }
    /// Where a point in the data's own coordinates lies, if it has any.
    [[nodiscard]] virtual std::optional<osg::Vec2d> fromOwnCoordinates(const osg::Vec2d&) const { return std::nullopt; }
};

/// A share from 0 to 1 over the map, for any thread: where a layer or a scatter applies.
class Mask {
public:
    virtual ~Mask() = default;

    /// The mean over about `footprint` metres round the point.
    [[nodiscard]] virtual float at(const osg::Vec2d& point, double footprint) const = 0;
};

}  // namespace farshore::sources
