#pragma once

#include <optional>

#include "apps/farshore/arguments.hpp"
#include "apps/farshore/pose.hpp"
#include "apps/farshore/size.hpp"

namespace farshore::app {

inline constexpr Option sizeOption{"size", "WxH", "In pixels (default: [Video] resolution x and y)"};
inline constexpr Option eyeOption{"eye", "X,Y,Z", "Where the eye is, in the world's units (default: an overview)"};
inline constexpr Option lookAtOption{"look-at", "X,Y,Z", "What it looks at (default: what the overview does)"};
inline constexpr Option hourOption{"hour", "H", "The time of day, from 0 to 24 (default: 12)"};

/// What the options above ask of a picture.
struct Framing {
    std::optional<Size> size;
    std::optional<osg::Vec3d> eye;
    std::optional<osg::Vec3d> target;
    std::optional<double> hour;

    /// The world's opening pose fills in what was not asked for.
    [[nodiscard]] Pose pose(const world::WorldSource& source) const;
};

/// Throws UsageError.
[[nodiscard]] Framing readFraming(const Arguments& arguments);

}  // namespace farshore::app
