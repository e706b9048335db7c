#include "apps/farshore/viewer/overlay.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

#include "apps/farshore/viewer/theme.hpp"
#include "apps/farshore/window.hpp"

namespace farshore::app {
namespace {

constexpr const char* glslVersion = "#version 430";

/// After all else, so that screenshots and the frame's timings leave the panels out.
struct DrawBeforeSwap : osg::GraphicsContext::SwapCallback {
    void swapBuffersImplementation(osg::GraphicsContext* context) override {
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        context->swapBuffersImplementation();
    }
};

}  // namespace

Overlay::Overlay(Window& window) : window_(window), context_(ImGui::CreateContext()) {
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForOpenGL(window.handle(), nullptr);
    ImGui_ImplOpenGL3_Init(glslVersion);
}

Overlay::~Overlay() {
    window_.setSwapCallback(nullptr);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext(context_);
}

void Overlay::begin(std::span<const SDL_Event> events, double scale) {
    if (state_ == State::Asleep) wake();
    state_ = State::InFrame;
    setScale(scale > 0 ? static_cast<float>(scale) : window_.density());
    for (const SDL_Event& event : events) take(event);
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();

    // In pixels, and as of these events: the back end gives the state after all that are queued.
    ImGuiIO& io = ImGui::GetIO();
    const Size size = window_.size();
    io.DisplaySize = {static_cast<float>(size.width), static_cast<float>(size.height)};
    io.DisplayFramebufferScale = {1, 1};
    io.MousePos = {mouse_.x() * window_.pixelsPerPoint(), mouse_.y() * window_.pixelsPerPoint()};
    io.MouseDown[ImGuiMouseButton_Left] = (buttons_ & SDL_BUTTON_LMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Right] = (buttons_ & SDL_BUTTON_RMASK) != 0;
    io.MouseDown[ImGuiMouseButton_Middle] = (buttons_ & SDL_BUTTON_MMASK) != 0;
    io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
    io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
    ImGui::NewFrame();
}

void Overlay::end() {
    if (state_ == State::InFrame) {
        ImGui::Render();
        state_ = State::BetweenFrames;
    } else if (state_ == State::BetweenFrames) {
        window_.setSwapCallback(nullptr);
        state_ = State::Asleep;
    }
}

bool Overlay::hasMouse() const {
    return state_ == State::InFrame && ImGui::GetIO().WantCaptureMouse;
}

bool Overlay::isTyping() const {
    return state_ == State::InFrame && ImGui::GetIO().WantTextInput;
}

bool Overlay::endsFrame(const SDL_Event& event) {
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) return true;
    if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat != 0) return false;
    const SDL_Keysym& key = event.key.keysym;
    const bool isText = key.sym >= SDLK_SPACE && key.sym < SDLK_DELETE && (key.mod & KMOD_CTRL) == 0;
    return !isText && (key.sym < SDLK_F1 || key.sym > SDLK_F12);
}

/// It has missed the events since its last frame.
void Overlay::wake() {
    ImGui::GetIO().ClearInputKeys();
    int x = 0;
    int y = 0;
    SDL_GetMouseState(&x, &y);
    mouse_.set(static_cast<float>(x), static_cast<float>(y));
    buttons_ = 0;
    modifiers_ = 0;
    window_.setSwapCallback(new DrawBeforeSwap);
}

void Overlay::setScale(float scale) {
    if (scale == scale_) return;
    scale_ = scale;
    theme::apply(scale);
    ImGui_ImplOpenGL3_Shutdown();  // It uploads the font once, in its first frame.
    ImGui_ImplOpenGL3_Init(glslVersion);
}

void Overlay::take(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type == SDL_MOUSEMOTION)
        mouse_.set(static_cast<float>(event.motion.x), static_cast<float>(event.motion.y));
    if (event.type == SDL_MOUSEBUTTONDOWN) buttons_ |= SDL_BUTTON(event.button.button);
    if (event.type == SDL_MOUSEBUTTONUP) buttons_ &= ~SDL_BUTTON(event.button.button);
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) modifiers_ = event.key.keysym.mod;
}

}  // namespace farshore::app
