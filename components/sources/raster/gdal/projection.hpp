#pragma once

#include <functional>

#include <ogr_spatialref.h>

#include "components/sources/raster/dataset.hpp"

namespace farshore::sources::raster {

/// `centre` is in the coordinates of `crs`, east first. `file` is for messages.
[[nodiscard]] std::unique_ptr<Projection> makeProjection(const std::string& file, const std::string& crs, Point centre);

/// From the coordinates of `crs`, east first, to WGS 84 degrees. For one thread at a time.
[[nodiscard]] std::function<Point(Point)> makeToLonLat(const std::string& file, const std::string& crs);

/// As these functions take it. Empty if it cannot be written.
[[nodiscard]] std::string textOf(const OGRSpatialReference& crs);

}  // namespace farshore::sources::raster
