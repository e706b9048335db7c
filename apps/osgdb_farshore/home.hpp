#pragma once

#include <memory>

#include <osg/Callback>

#include "components/world/source.hpp"

namespace farshore::plugin {

/// An event callback for a world's node. A viewer that shows nothing else, and was left to find its own home position,
/// gets the world's opening view as that. From the node's bound it would look at the ground edge on.
[[nodiscard]] osg::ref_ptr<osg::Callback> offerHome(std::shared_ptr<const world::WorldSource> source);

}  // namespace farshore::plugin
