#pragma once

#include <optional>

#include <osg/BoundingBox>
#include <osg/Vec3d>

#include "components/world/model.hpp"

namespace farshore::world {

/// A line from `origin` onwards. Distances along it are in lengths of `direction`, so a transform keeps them.
struct Ray {
    osg::Vec3d origin;
    osg::Vec3d direction;

    [[nodiscard]] osg::Vec3d at(double distance) const { return origin + direction * distance; }
};

/// A part of a ray.
struct Stretch {
    double from = 0;
    double to = 0;

    [[nodiscard]] bool empty() const { return from > to; }
};

/// Where a ray meets a triangle, on either side.
struct Crossing {
    double distance = 0;
    osg::Vec3d normal;   ///< Of unit length, against the ray.
    osg::Vec3d weights;  ///< Of the three corners.
};

[[nodiscard]] Stretch clipped(const Ray& ray, Stretch stretch, const osg::BoundingBoxd& box);

/// No further than `limit`. Edges count, so nothing slips between neighbours.
[[nodiscard]] std::optional<Crossing> crossTriangle(const Ray& ray, double limit, const osg::Vec3d& a,
                                                    const osg::Vec3d& b, const osg::Vec3d& c);

/// The first crossing of the model's nearest level that is not clear, no further than `limit`.
[[nodiscard]] std::optional<Crossing> crossModel(const Ray& ray, double limit, const Model& model);

}  // namespace farshore::world
