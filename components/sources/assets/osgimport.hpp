#pragma once

#include <osg/Node>

#include "components/sources/assets/library.hpp"

namespace farshore::sources::assets {

/// The scene in an .osg, .osgt or .osgb file. No other file is opened: an outside image has a name and no pixels,
/// and an outside model is left out with a warning. Throws InputError.
[[nodiscard]] osg::ref_ptr<osg::Node> importOsg(const ModelFile& file);

}  // namespace farshore::sources::assets
