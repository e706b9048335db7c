#include "apps/farshore/window.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include <SDL.h>
#include <fmt/core.h>
#include <osg/GL>

namespace farshore::app {
namespace {

/// Null leaves the choice to SDL.
const char* driversFor(Screen screen) {
    if (screen == Screen::Offscreen) return "offscreen";
#ifdef __linux__
    // With neither there is no Wayland, and a try at it prints an error.
    if (!std::getenv("XDG_RUNTIME_DIR") && !std::getenv("WAYLAND_DISPLAY")) return "x11,kmsdrm,offscreen";
#endif
    return nullptr;
}

bool startVideo(Screen screen) {
    if (const char* drivers = driversFor(screen))
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, drivers, SDL_HINT_DEFAULT);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");  // Or Ctrl+C would only queue an event.
    return SDL_Init(SDL_INIT_VIDEO) == 0;
}

/// With no display, SDL falls back on a driver that shows nothing.
bool showsWindows() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return driver != "offscreen" && driver != "dummy" && driver != "evdev";
}

std::runtime_error noOpenGl(Size size) {
    return std::runtime_error(fmt::format(
        "cannot draw {} x {} pixels with OpenGL 4.3 (compatibility profile): {}. It takes a GPU's driver or Mesa; on "
        "Debian, libegl1 and libgl1-mesa-dri",
        size.width, size.height, SDL_GetError()));
}

SDL_Window* openWindow(Size size) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_COMPATIBILITY);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window* window =
        SDL_CreateWindow("Farshore", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size.width, size.height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window) throw noOpenGl(size);
    return window;
}

}  // namespace

bool hasDisplay() {
    const bool shows = startVideo(Screen::Display) && showsWindows();
    SDL_Quit();
    return shows;
}

VideoDriver::VideoDriver(Screen screen) {
    if (!startVideo(screen))
        throw std::runtime_error(fmt::format("cannot start SDL's video driver: {}", SDL_GetError()));
    if (screen == Screen::Display && !showsWindows()) {
        SDL_Quit();
        throw std::runtime_error("there is no display to open a window on; `farshore shot` draws without one");
    }
}

VideoDriver::~VideoDriver() {
    SDL_Quit();
}

Window::Window(Size size)
    : window_(openWindow(size), SDL_DestroyWindow),
      context_(SDL_GL_CreateContext(window_.get()), SDL_GL_DeleteContext) {
    if (!context_) throw noOpenGl(size);
    _traits = new Traits;
    _traits->width = size.width;
    _traits->height = size.height;
    _traits->doubleBuffer = true;
    setState(new osg::State);
    getState()->setGraphicsContext(this);
    getState()->setContextID(createNewContextID());
    makeCurrent();
}

Window::~Window() {
    close();  // OSG deletes its GL objects while the context is still there.
}

std::string Window::renderer() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

Size Window::size() const {
    Size size;
    SDL_GL_GetDrawableSize(window_.get(), &size.width, &size.height);
    return size;
}

float Window::pixelsPerPoint() const {
    int points = 0;
    SDL_GetWindowSize(window_.get(), &points, nullptr);
    return static_cast<float>(size().width) / static_cast<float>(std::max(points, 1));
}

float Window::density() const {
    if (const float scaled = pixelsPerPoint(); scaled > 1) return scaled;
    float perInch = 0;
    if (SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window_.get()), nullptr, &perInch, nullptr) != 0) return 1;
    return std::clamp(std::floor(perInch / 24) / 4, 1.0F, 3.0F);
}

bool Window::isFullScreen() const {
    return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
}

void Window::setSize(Size size) {
    SDL_SetWindowSize(window_.get(), size.width, size.height);
}

void Window::setFullScreen(bool on) {
    SDL_SetWindowFullscreen(window_.get(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::setWindowName(const std::string& name) {
    SDL_SetWindowTitle(window_.get(), name.c_str());
}

void Window::setSyncToVBlank(bool on) {
    _traits->vsync = on;
    SDL_GL_SetSwapInterval(on ? 1 : 0);
}

bool Window::makeCurrentImplementation() {
    return SDL_GL_MakeCurrent(window_.get(), context_.get()) == 0;
}

bool Window::releaseContextImplementation() {
    return SDL_GL_MakeCurrent(nullptr, nullptr) == 0;
}

void Window::swapBuffersImplementation() {
    SDL_GL_SwapWindow(window_.get());
}

}  // namespace farshore::app
