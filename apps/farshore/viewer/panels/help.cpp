#include "apps/farshore/viewer/panels/help.hpp"

#include <algorithm>

#include "apps/farshore/viewer/keys.hpp"
#include "apps/farshore/viewer/panels/widgets.hpp"

namespace farshore::app {
namespace {

/// The inputs that are no Binding.
constexpr std::pair<std::string_view, std::string_view> gestures[] = {
    {"Drag", "Look round"},   {"W A S D", "Move"},        {"Q E", "Down, up"},
    {"Shift", "Move faster"}, {"Wheel", "Set the speed"}, {"Click", "Explain an object"},
};

void row(std::string_view keys, std::string_view help) {
    const float left = ImGui::GetCursorPosX();
    ImGui::PushFont(theme::boldFont());
    label(keys, theme::blue);
    ImGui::PopFont();
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + em(4.25));
    label(help);
}

void rows(std::span<const Binding> some) {
    for (const Binding& binding : some) row(binding.keyName(), binding.help);
}

}  // namespace

void drawHelp(bool& isOpen) {
    const Panel panel("Keys", {{0.5, 0.5}, 34}, isOpen);
    const auto split = std::ranges::find(bindings(), Action::Help, &Binding::action);
    ImGui::BeginGroup();
    for (const auto& [keys, help] : gestures) row(keys, help);
    rows({bindings().begin(), split});
    ImGui::EndGroup();
    if (ImGui::GetWindowWidth() > em(33)) ImGui::SameLine(em(17.5));
    ImGui::BeginGroup();
    row("1 to 9", "Debug views; 0 for none");
    rows({split, bindings().end()});
    ImGui::EndGroup();
    ImGui::Spacing();
    wrappedLabel("Drop a world or a flight on the window to open it. A saved file applies at once.", theme::dim);
}

}  // namespace farshore::app
