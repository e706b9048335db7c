#pragma once

#include <memory>
#include <string>

#include <osgViewer/GraphicsWindow>

#include "apps/farshore/size.hpp"

struct SDL_Window;

namespace farshore::app {

enum class Screen { Display, Offscreen };

/// Whether a window could be shown.
[[nodiscard]] bool hasDisplay();

/// SDL's video driver, for as long as this lives. `SDL_VIDEODRIVER` overrules the choice. Throws if there is none.
class VideoDriver {
public:
    explicit VideoDriver(Screen screen);
    ~VideoDriver();
    VideoDriver(const VideoDriver&) = delete;
    VideoDriver& operator=(const VideoDriver&) = delete;
};

/// An SDL window with an OpenGL 4.3 compatibility context, as OSG's viewer wants one. It needs a VideoDriver.
class Window : public osgViewer::GraphicsWindow {
public:
    /// Makes the context current on this thread. Throws if the driver cannot give one.
    explicit Window(Size size);

    /// The GPU's name, as its driver gives it.
    [[nodiscard]] static std::string renderer();
    /// In pixels, now.
    [[nodiscard]] Size size() const;
    /// Pixels for each unit of the mouse's position: above 1 where the desktop scales windows.
    [[nodiscard]] float pixelsPerPoint() const;
    /// How much denser the display's pixels are than 96 an inch, in quarters from 1 up.
    [[nodiscard]] float density() const;
    [[nodiscard]] bool isFullScreen() const;
    [[nodiscard]] SDL_Window* handle() const { return window_.get(); }

    /// Both ask the desktop, which answers in its own time.
    void setSize(Size size);
    void setFullScreen(bool on);

    void setWindowName(const std::string& name) override;
    void setSyncToVBlank(bool on) override;

    bool valid() const override { return true; }
    bool realizeImplementation() override { return true; }
    bool isRealizedImplementation() const override { return true; }
    void closeImplementation() override {}
    bool makeCurrentImplementation() override;
    bool releaseContextImplementation() override;
    void swapBuffersImplementation() override;
    void grabFocus() override {}
    void grabFocusIfPointerInWindow() override {}
    void raiseWindow() override {}

protected:
    ~Window() override;

private:
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    std::unique_ptr<void, void (*)(void*)> context_;
};

}  // namespace farshore::app
