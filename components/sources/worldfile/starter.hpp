#pragma once

#include <string>

#include "components/sources/heightfield.hpp"

namespace farshore::sources::worldfile {

/// A commented world file that looks as the bare raster does, with the default layers and forests written out.
[[nodiscard]] std::string starterText(const std::string& heightsPath, const HeightField::Extent& extent);

}  // namespace farshore::sources::worldfile
