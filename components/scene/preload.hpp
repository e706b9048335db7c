#pragma once

#include <cstddef>
#include <optional>

#include <osg/Vec3d>

namespace farshore {

/// A place that the eye may jump to.
struct Destination {
    /// `[Cells]` can turn off doors and travel services. A certain one is always prepared.
    enum class Kind { Certain, Door, Travel };

    osg::Vec3d eye;
    Kind kind = Kind::Certain;
    /// Where the door or the service is. If given, it is prepared only while the player is within `preload distance`.
    std::optional<osg::Vec3d> entrance;
};

struct PreloadProgress {
    bool isHeld = false;   ///< It is being prepared or kept. If not, the settings or the player's distance rule it out.
    bool isReady = false;  ///< A first frame there will be at full detail, whichever way it looks.
    std::size_t built = 0;  ///< Chunks.
    std::size_t left = 0;   ///< Those known to be missing. More come to light as they are built.
};

}  // namespace farshore
