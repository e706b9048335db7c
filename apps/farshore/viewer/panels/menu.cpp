#include "apps/farshore/viewer/panels/menu.hpp"

#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "apps/farshore/viewer/panels/widgets.hpp"

namespace farshore::app {
namespace {

void startRow(std::string_view name) {
    ImGui::AlignTextToFramePadding();
    label(name, theme::dim);
    ImGui::SameLine(em(6.5));
    ImGui::SetNextItemWidth(-1);
}

void drawHour(double& hour) {
    startRow("Time of day");
    ImGui::SetNextItemWidth(-em(3));
    constexpr double day[] = {0, 24};
    ImGui::SliderScalar("##hour", ImGuiDataType_Double, &hour, &day[0], &day[1], "",
                        ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    const long minutes = std::lround(hour * 60);
    labelEndingAt(1, fmt::format("{:02}:{:02}", minutes / 60, minutes % 60));
}

void drawDebugViews(DebugView& chosen) {
    startRow("Debug view");
    const auto nameOf = [](DebugView view) {
        const auto number = std::to_underlying(view);
        return fmt::format("{}   {}", number, debugViews()[number].name);
    };
    if (!ImGui::BeginCombo("##debug", nameOf(chosen).c_str(), ImGuiComboFlags_HeightLarge)) return;
    for (const DebugViewInfo& info : debugViews()) {
        if (ImGui::Selectable(nameOf(info.view).c_str(), info.view == chosen)) chosen = info.view;
    }
    ImGui::EndCombo();
}

}  // namespace

void drawMenu(Viewing& viewing, const MenuState& state, std::vector<Action>& actions, bool& isOpen) {
    const Panel panel("View", {{state.isBesideSettings ? 0.655F : 0.5F, 1}, 19.5}, isOpen);
    const auto offer = [&](Action action, bool isPressed) {
        if (isPressed) actions.push_back(action);
    };
    drawHour(viewing.hour);
    drawDebugViews(viewing.debugView);
    startRow("Culling");
    ImGui::Checkbox("Frozen", &viewing.isFrozen);

    startRow("Moving");
    offer(Action::Walk, ImGui::RadioButton("Fly", !state.isWalking) && state.isWalking);
    ImGui::SameLine();
    offer(Action::Walk, ImGui::RadioButton("Walk", state.isWalking) && !state.isWalking);
    labelEndingAt(1, fmt::format("{:.{}f} m/s", state.metresPerSecond, state.metresPerSecond < 10 ? 1 : 0), theme::dim);

    ImGui::Spacing();
    const ImVec2 third((ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3, 0);
    offer(Action::Record, ImGui::Button(state.isRecording ? "Finish" : "Record", third));
    ImGui::SameLine();
    ImGui::BeginDisabled(!state.hasFlight);
    offer(Action::Play, ImGui::Button(state.isPlaying ? "Stop" : "Play", third));
    ImGui::EndDisabled();
    ImGui::SameLine();
    offer(Action::Screenshot, ImGui::Button("Screenshot", third));
}

}  // namespace farshore::app
