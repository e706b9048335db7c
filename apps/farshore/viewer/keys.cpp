#include "apps/farshore/viewer/keys.hpp"

#include <algorithm>

namespace farshore::app {

std::string Binding::keyName() const {
    if (key == SDLK_COMMA) return "Comma";
    if (key == SDLK_PERIOD) return "Period";
    return std::string(withControl ? "Ctrl+" : "") + SDL_GetKeyName(key);
}

std::span<const Binding> bindings() {
    static constexpr Binding all[] = {
        {Action::Walk, SDLK_f, "Fly or walk"},
        {Action::Earlier, SDLK_COMMA, "Earlier in the day"},
        {Action::Later, SDLK_PERIOD, "Later in the day"},
        {Action::Record, SDLK_r, "Record a flight"},
        {Action::Play, SDLK_SPACE, "Play the flight"},
        {Action::PrintPose, SDLK_p, "Print the view, for shot"},
        {Action::Freeze, SDLK_x, "Freeze culling and paging"},
        {Action::Help, SDLK_F1, "These keys"},
        {Action::Settings, SDLK_F2, "Settings"},
        {Action::FrameTimes, SDLK_F3, "Frame times"},
        {Action::Paging, SDLK_F4, "Paging and memory"},
        {Action::Menu, SDLK_F5, "Time of day, debug views"},
        {Action::Reopen, SDLK_F6, "Open the world again"},
        {Action::FullScreen, SDLK_F11, "Full screen"},
        {Action::Screenshot, SDLK_F12, "Screenshot"},
        {Action::Search, SDLK_f, "Find a setting", true},
        {Action::Save, SDLK_s, "Save the settings", true},
        {Action::Quit, SDLK_ESCAPE, "Quit"},
    };
    return all;
}

std::optional<std::size_t> digitOf(const SDL_Keysym& key, bool isTyping) {
    if (isTyping || key.scancode < SDL_SCANCODE_1 || key.scancode > SDL_SCANCODE_0) return std::nullopt;
    return (key.scancode - SDL_SCANCODE_1 + 1) % 10;
}

std::optional<Action> actionOf(const SDL_Keysym& key, bool isTyping) {
    const bool withControl = (key.mod & KMOD_CTRL) != 0;
    if (isTyping && !withControl && (key.sym < SDLK_F1 || key.sym > SDLK_F12)) return std::nullopt;
    const auto found = std::ranges::find_if(bindings(), [&](const Binding& binding) {
        return binding.key == key.sym && binding.withControl == withControl;
    });
    return found == bindings().end() ? std::nullopt : std::optional(found->action);
}

}  // namespace farshore::app
