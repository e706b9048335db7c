#pragma once

#include <optional>

#include <osg/Vec3d>

#include "components/world/edits.hpp"
#include "components/world/source.hpp"

namespace farshore::world {

struct Hit {
    osg::Vec3d position;
    osg::Vec3d normal;             ///< The triangle's, of unit length, on the side that the segment comes from.
    std::optional<Object> object;  ///< None for the ground.
};

/// The first thing that a segment meets, from either side, whatever is paged and however it is drawn: the finest ground
/// mesh, or a model's nearest level where it is not clear. Water, groundcover and holes are not met. It reads the
/// source on the calling thread, at a cost that follows the distance to the hit and the placed objects near the
/// segment.
///
/// An object of the source is found if the hit is within 40 m of its origin or within 2.5 of its radii, and if it is
/// within 1 km of the world's range of heights and 4 km of its area. Objects that edits place are found anywhere.
///
/// Throws std::invalid_argument if a coordinate is not finite or `start` is over 10^12 from the origin, and whatever
/// the source throws.
[[nodiscard]] std::optional<Hit> pick(const WorldSource& source, const ObjectEditTree& edits, const osg::Vec3d& start,
                                      const osg::Vec3d& end);
/// With no object placed, moved or removed.
[[nodiscard]] inline std::optional<Hit> pick(const WorldSource& source, const osg::Vec3d& start,
                                             const osg::Vec3d& end) {
    return pick(source, {}, start, end);
}

}  // namespace farshore::world
