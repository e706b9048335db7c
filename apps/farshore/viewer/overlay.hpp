#pragma once

#include <span>

#include <SDL_events.h>
#include <osg/Vec2f>

struct ImGuiContext;

namespace farshore::app {

class Window;

/// Dear ImGui over a window's picture. Between frames that call `begin` it does nothing, and is not called by the
/// window.
class Overlay {
public:
    /// The window must outlive it.
    explicit Overlay(Window& window);
    ~Overlay();
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;

    /// Starts a frame with its events, after which panels may be drawn. A scale of 0 follows the display.
    void begin(std::span<const SDL_Event> events, double scale);
    /// Has what was drawn since `begin` put on the window's next picture. With no `begin`, nothing is.
    void end();

    /// Whether the panels take the mouse or the keys in this frame.
    [[nodiscard]] bool hasMouse() const;
    [[nodiscard]] bool isTyping() const;

    /// ImGui sees only the state of a key or a button once a frame, so what follows this event belongs to the next.
    [[nodiscard]] static bool endsFrame(const SDL_Event& event);

private:
    enum class State { Asleep, InFrame, BetweenFrames };

    void wake();
    void setScale(float scale);
    void take(const SDL_Event& event);

    Window& window_;
    ImGuiContext* context_ = nullptr;
    State state_ = State::Asleep;
    float scale_ = 0;
    osg::Vec2f mouse_;
    Uint32 buttons_ = 0;
    Uint16 modifiers_ = 0;
};

}  // namespace farshore::app
