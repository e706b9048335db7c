#pragma once

#include <optional>
#include <unordered_map>

#include "components/scene/debug.hpp"
#include "components/scene/destinations.hpp"
#include "components/world/clock.hpp"
#include "components/world/lamp.hpp"

namespace farshore::scene {

/// What the game has set that holds for any world and any settings.
struct Cues {
    Destinations destinations;
    world::Clock clock;
    double simulationTime = 0;                             ///< Of the last cull.
    std::unordered_map<world::LampId, world::Lamp> lamps;  ///< Those that no object holds.
    std::optional<osg::Vec3d> player;
    double hour = 12;
    DebugView debugView = DebugView::None;
    bool isFrozen = false;
    bool timesPasses = false;
};

}  // namespace farshore::scene
