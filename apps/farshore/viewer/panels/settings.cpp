#include "apps/farshore/viewer/panels/settings.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "apps/farshore/viewer/panels/valuefield.hpp"
#include "apps/farshore/viewer/panels/widgets.hpp"
#include "components/core/text.hpp"

namespace farshore::app {
namespace {

using settings::Setting;

/// Whether each word is somewhere in the text.
bool hasWords(const std::string& text, const std::string& words) {
    const std::string lowered = core::lowerCase(text);
    return std::ranges::all_of(core::lowerCase(words) | std::views::split(' '),
                               [&](const auto& word) { return lowered.contains(std::string_view(word)); });
}

bool isCheapToChange(const Setting& setting) {
    constexpr std::string_view sections[] = {"Camera", "Fog", "Look", "Water"};
    return std::ranges::contains(sections, setting.section);
}

void describe(const Setting& setting, std::string_view origin) {
    std::string help(setting.help);
    std::erase(help, '`');
    label(help);
    label(fmt::format("Takes {}. The default is {}.", setting.acceptedWithUnit(), setting.text({})), theme::dim);
    if (origin != "default" && origin != Edits::unsavedOrigin) label(fmt::format("Set in {}", origin), theme::dim);
}

void describeIfHovered(const Setting& setting, std::string_view origin) {
    if (!ImGui::IsItemHovered()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(26));
    label(fmt::format("[{}] {}", setting.section, setting.key), theme::blue);
    describe(setting, origin);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

/// As much of the text's end as fits.
std::string shortened(std::string_view text, float width) {
    std::string shown(text);
    while (!text.empty() && ImGui::CalcTextSize(shown.c_str()).x > width) {
        text.remove_prefix(1);
        shown = fmt::format("…{}", text);
    }
    return shown;
}

}  // namespace

bool SettingsPanel::draw(const settings::Resolved& resolved, bool& isOpen) {
    const Panel panel("Settings", {{0, 0}, 38, true}, isOpen);
    drawSearch();
    ImGui::BeginChild("rows", {0, -ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y});
    drawRows(rowsFor(resolved));
    ImGui::EndChild();
    ImGui::Spacing();
    const bool saves = drawFooter();
    if (!ImGui::IsAnyItemActive()) commit();
    return saves;
}

void SettingsPanel::commit() {
    const std::optional<settings::Change> draft = std::exchange(draft_, std::nullopt);
    try {
        if (draft) edits_.set(*draft->setting, draft->value.value());
    } catch (const core::InputError& error) {
        log_.warnAgain(error.what());
    }
}

/// Those whose names match the search, or failing that their help.
std::vector<SettingsPanel::Row> SettingsPanel::rowsFor(const settings::Resolved& resolved) const {
    std::vector<Row> byName;
    std::vector<Row> byHelp;
    for (const auto& [setting, origin] : std::views::zip(settings::schema(), resolved.origins)) {
        const settings::Change* edit = edits_.find(setting);
        if (onlyMine_ && edit == nullptr && !edits_.canReset(origin.origin)) continue;
        const bool isNamed = hasWords(origin.name, search_);
        if (!isNamed && !hasWords(fmt::format("{} {}", origin.name, setting.help), search_)) continue;
        const std::string value = edit != nullptr && edit->value ? *edit->value : setting.text(resolved.settings);
        (isNamed ? byName : byHelp)
            .emplace_back(setting, value, edit != nullptr ? Edits::unsavedOrigin : origin.origin);
    }
    return byName.empty() ? byHelp : byName;
}

void SettingsPanel::drawSearch() {
    // ImGui hides a window for its first frame, and would lose the focus.
    if (!ImGui::IsWindowAppearing() && std::exchange(wantsFocus_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-em(7));
    ImGui::InputTextWithHint("##search", "Search", &search_, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    ImGui::Checkbox("Only mine", &onlyMine_);
    ImGui::Spacing();
}

void SettingsPanel::drawRows(const std::vector<Row>& rows) {
    constexpr std::size_t mostWithHelp = 6;
    const auto inOneSection = [](const Row& a, const Row& b) { return a.setting.section == b.setting.section; };
    if (rows.empty()) label("No setting matches", theme::dim);
    // Sections are folded apart for a search, which shows all that it finds.
    const bool isFiltered = !search_.empty() || onlyMine_;
    ImGui::PushID(isFiltered ? "found" : "all");
    for (const auto& section : rows | std::views::chunk_by(inOneSection)) {
        const std::string name(section.front().setting.section);
        ImGui::SetNextItemOpen(isFiltered || name == "Terrain", ImGuiCond_Once);
        ImGui::PushFont(theme::boldFont());
        const bool isUnfolded = ImGui::CollapsingHeader(name.c_str());
        ImGui::PopFont();
        if (!isUnfolded) continue;
        for (const Row& row : section) {
            drawRow(row);
            if (rows.size() > mostWithHelp) continue;
            ImGui::PushTextWrapPos();
            describe(row.setting, row.origin);
            ImGui::PopTextWrapPos();
            ImGui::Dummy({0, em(0.3)});
        }
    }
    ImGui::PopID();
}

/// Its key, its value, its origin, and a button to take it back.
void SettingsPanel::drawRow(const Row& row) {
    const Setting& setting = row.setting;
    const bool isUnsaved = row.origin == Edits::unsavedOrigin;
    const float width = ImGui::GetContentRegionAvail().x;
    const auto nextColumn = [width](float share) { ImGui::SameLine(std::round(width * share)); };
    ImGui::PushID(&setting);
    ImGui::AlignTextToFramePadding();
    label(shortened(setting.key, width * 0.455F), isUnsaved ? theme::amber : theme::text);
    describeIfHovered(setting, row.origin);

    nextColumn(0.465F);
    drawValue(row, std::round(width * 0.26F));

    nextColumn(0.735F);
    const std::string file = std::filesystem::path(row.origin).filename().string();
    label(shortened(file, width * 0.16F), isUnsaved ? theme::amber : theme::dim);
    describeIfHovered(setting, row.origin);

    if (isUnsaved || edits_.canReset(row.origin)) {
        nextColumn(0.9F);
        const bool isPressed = ImGui::Button(isUnsaved ? "Undo" : "Reset", {-1, 0});
        if (isPressed && isUnsaved) edits_.undo(setting);
        if (isPressed && !isUnsaved) edits_.reset(setting);
    }
    ImGui::PopID();
}

/// A value is a draft until its control is let go of, unless it costs nothing to show on the way.
void SettingsPanel::drawValue(const Row& row, float width) {
    const auto isDrafted = [&] { return draft_ && draft_->setting == &row.setting; };
    std::string text = isDrafted() ? draft_->value.value() : row.value;
    const FieldUse use = valueField(row.setting, text, width);
    if (use == FieldUse::None) return;
    if (!isDrafted()) commit();
    draft_ = text == row.value ? std::nullopt : std::optional(settings::Change{&row.setting, text});
    if (use == FieldUse::Dragged && isCheapToChange(row.setting)) commit();
}

bool SettingsPanel::drawFooter() {
    const std::size_t count = edits_.unsaved().size();
    ImGui::BeginDisabled(count == 0 && !draft_);
    const bool saves =
        ImGui::Button(count == 0 ? "Save###save" : fmt::format("Save {}###save", count).c_str(), {em(5), 0});
    ImGui::SameLine();
    if (ImGui::Button("Undo all")) {
        draft_.reset();
        edits_.undoAll();
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    label(shortened(edits_.file().string(), ImGui::GetContentRegionAvail().x), theme::dim);
    return saves;
}

}  // namespace farshore::app
