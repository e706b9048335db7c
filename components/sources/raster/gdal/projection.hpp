#pragma once

#include "components/sources/raster/dataset.hpp"

namespace farshore::sources::raster {

/// `centre` is in the coordinates of `crs`, east first. `file` is for messages.
[[nodiscard]] std::unique_ptr<Projection> makeProjection(const std::string& file, const std::string& crs, Point centre);

}  // namespace farshore::sources::raster
