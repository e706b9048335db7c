#pragma once

#include <optional>

#include <SDL_events.h>

#include "apps/farshore/pilot.hpp"

namespace farshore::app {

/// Turns the mouse and the held keys into a pilot's controls.
class Steering {
public:
    /// Returns where the left button was clicked, if this ends a click that did not drag. A drag that has begun goes
    /// on over a panel.
    std::optional<osg::Vec2d> take(const SDL_Event& event, bool isOverPanel);
    void toggleWalking() { controls_.toggleWalking = !controls_.toggleWalking; }

    /// What has been done since the last call, that many seconds ago.
    [[nodiscard]] Controls read(double seconds, bool isTyping);

private:
    void drag(const SDL_MouseMotionEvent& motion);

    Controls controls_;
    std::optional<SDL_MouseButtonEvent> press_;
    int travel_ = 0;  ///< Of the mouse, since the press.
};

}  // namespace farshore::app
