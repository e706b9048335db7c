#pragma once

#include "components/sources/assets/library.hpp"

namespace farshore::sources::assets {

/// The Reader of .osg, .osgt and .osgb.
[[nodiscard]] Contents readOsg(const ModelFile& file);

}  // namespace farshore::sources::assets
