#include "apps/farshore/viewer/panels/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace farshore::app {
namespace {

void boldLabel(std::string_view text) {
    ImGui::PushFont(theme::boldFont());
    label(text);
    ImGui::PopFont();
}

bool closeButton() {
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - em(1));
    const bool isPressed = ImGui::InvisibleButton("close", {em(1), em(1)});
    const ImU32 color = ImGui::IsItemHovered() ? theme::text : theme::dim;
    const ImVec2 low(ImGui::GetItemRectMin().x + em(0.25), ImGui::GetItemRectMin().y + em(0.25));
    const ImVec2 high(low.x + em(0.55), low.y + em(0.55));
    ImGui::GetWindowDrawList()->AddLine(low, high, color, em(0.09));
    ImGui::GetWindowDrawList()->AddLine({low.x, high.y}, {high.x, low.y}, color, em(0.09));
    return isPressed;
}

}  // namespace

Panel::Panel(const char* title, const PanelPlace& place, bool& isOpen) {
    const float margin = em(0.625);
    const ImVec2 room(ImGui::GetIO().DisplaySize.x - 2 * margin, ImGui::GetIO().DisplaySize.y - 2 * margin);
    const float width = std::min(em(place.width), room.x);
    ImGui::SetNextWindowPos({margin + room.x * place.anchor.x, margin + room.y * place.anchor.y}, ImGuiCond_Always,
                            place.anchor);
    ImGui::SetNextWindowSizeConstraints({width, place.isTall ? room.y : 0}, {width, room.y});
    ImGui::Begin(title, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    boldLabel(title);
    if (closeButton()) isOpen = false;
    ImGui::Spacing();
}

void label(std::string_view text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(text.empty() ? "" : text.data(), text.empty() ? nullptr : text.data() + text.size());
    ImGui::PopStyleColor();
}

void wrappedLabel(std::string_view text, ImU32 color) {
    ImGui::PushTextWrapPos();
    label(text, color);
    ImGui::PopTextWrapPos();
}

void labelEndingAt(float share, std::string_view text, ImU32 color) {
    const float end = std::lerp(ImGui::GetWindowContentRegionMin().x, ImGui::GetWindowContentRegionMax().x, share);
    ImGui::SameLine(end - ImGui::CalcTextSize(text.data(), text.data() + text.size()).x);
    label(text, color);
}

void heading(std::string_view text) {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::Spacing();
    boldLabel(text);
}

void figure(std::string_view name, std::string_view value) {
    label(name, theme::dim);
    labelEndingAt(1, value);
}

void meter(double share, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, color);
    ImGui::ProgressBar(static_cast<float>(share), {-1, em(0.4)}, "");
    ImGui::PopStyleColor();
}

}  // namespace farshore::app
