#pragma once

#include <vector>

#include "apps/farshore/viewer/keys.hpp"
#include "components/scene/debug.hpp"

namespace farshore::app {

/// How the player has chosen to see any world.
struct Viewing {
    double hour = 12;
    DebugView debugView = DebugView::None;
    bool isFrozen = false;
};

/// What the menu shows and cannot change by itself.
struct MenuState {
    bool isWalking = false;
    double metresPerSecond = 0;
    bool isRecording = false;
    bool hasFlight = false;
    bool isPlaying = false;
    bool isBesideSettings = false;
};

/// Adds what its buttons ask for to `actions`.
void drawMenu(Viewing& viewing, const MenuState& state, std::vector<Action>& actions, bool& isOpen);

}  // namespace farshore::app
