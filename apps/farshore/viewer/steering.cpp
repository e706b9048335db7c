#include "apps/farshore/viewer/steering.hpp"

#include <utility>

namespace farshore::app {
namespace {

constexpr double radiansPerPoint = 0.0025;
constexpr int mostTravelInClick = 4;
constexpr double easingSeconds = 0.08;  ///< Short enough to feel direct, and it takes the jerk out of a recording.

/// By position, so that the keys lie together on any layout.
osg::Vec3d heldDirection() {
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    const auto axis = [held](SDL_Scancode more, SDL_Scancode less) -> double { return held[more] - held[less]; };
    return {axis(SDL_SCANCODE_D, SDL_SCANCODE_A), axis(SDL_SCANCODE_W, SDL_SCANCODE_S),
            axis(SDL_SCANCODE_E, SDL_SCANCODE_Q)};
}

}  // namespace

std::optional<osg::Vec2d> Steering::take(const SDL_Event& event, bool isOverPanel) {
    if (event.type == SDL_MOUSEWHEEL && !isOverPanel) controls_.speedSteps += event.wheel.preciseY;
    if (event.type == SDL_MOUSEMOTION && press_) drag(event.motion);
    if (event.type == SDL_MOUSEBUTTONDOWN && !isOverPanel && !press_) {
        press_ = event.button;
        travel_ = 0;
    }
    if (event.type != SDL_MOUSEBUTTONUP || !press_ || event.button.button != press_->button) return std::nullopt;

    SDL_SetRelativeMouseMode(SDL_FALSE);
    const SDL_MouseButtonEvent press = *std::exchange(press_, std::nullopt);
    if (travel_ > mostTravelInClick || press.button != SDL_BUTTON_LEFT) return std::nullopt;
    return osg::Vec2d(press.x, press.y);
}

void Steering::drag(const SDL_MouseMotionEvent& motion) {
    travel_ += std::abs(motion.xrel) + std::abs(motion.yrel);
    if (travel_ <= mostTravelInClick) return;
    SDL_SetRelativeMouseMode(SDL_TRUE);
    controls_.turn += osg::Vec2d(motion.xrel, -motion.yrel) * radiansPerPoint;
}

Controls Steering::read(double seconds, bool isTyping) {
    const bool areKeysTaken = isTyping || (SDL_GetModState() & KMOD_CTRL) != 0;
    const osg::Vec3d wanted = areKeysTaken ? osg::Vec3d() : heldDirection();
    const osg::Vec3d lag = (controls_.move - wanted) * std::exp(-seconds / easingSeconds);
    controls_.move = lag.length() < 0.01 ? wanted : wanted + lag;
    controls_.fast = (SDL_GetModState() & KMOD_SHIFT) != 0;
    return std::exchange(controls_, {.move = controls_.move});
}

}  // namespace farshore::app
