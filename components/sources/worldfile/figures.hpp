#pragma once

#include <vector>

#include "components/sources/heightfield.hpp"
#include "components/sources/worldfile/waterdescription.hpp"

// A shape's polygons or lines in the world's metres: at least one, and none that lies wholly outside the world.
// Both functions throw InputError.
namespace farshore::sources::worldfile {

using Line = std::vector<osg::Vec3d>;
/// The outer ring, then the holes.
using Polygon = std::vector<Line>;

[[nodiscard]] std::vector<Polygon> readPolygons(const ShapeDescription& shape, const HeightField& ground,
                                                const core::Log& log);
/// A line that starts where one other ends is joined to it.
[[nodiscard]] std::vector<Line> readLines(const ShapeDescription& shape, const HeightField& ground,
                                          const core::Log& log);

/// On the map.
[[nodiscard]] double lengthOf(const Line& line);
/// Evenly spaced on the map, from its first point to its last.
[[nodiscard]] Line resampled(const Line& line, std::size_t intervals);

}  // namespace farshore::sources::worldfile
