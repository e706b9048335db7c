#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <SDL_keyboard.h>

namespace farshore::app {

/// What a key or a button asks for.
enum class Action {
    Help,
    Settings,
    FrameTimes,
    Paging,
    Menu,
    Reopen,
    Search,
    Save,
    Walk,
    Earlier,
    Later,
    Freeze,
    Record,
    Play,
    PrintPose,
    FullScreen,
    Screenshot,
    Quit
};

struct Binding {
    Action action;
    SDL_Keycode key;
    std::string_view help;
    bool withControl = false;

    /// "F1", or "Ctrl+S".
    [[nodiscard]] std::string keyName() const;
};

/// In the order of the help.
[[nodiscard]] std::span<const Binding> bindings();
/// The number of a key in the top row, by its position. None while text is being typed.
[[nodiscard]] std::optional<std::size_t> digitOf(const SDL_Keysym& key, bool isTyping);
/// While text is being typed, keys that could be part of it ask for nothing.
[[nodiscard]] std::optional<Action> actionOf(const SDL_Keysym& key, bool isTyping);

}  // namespace farshore::app
