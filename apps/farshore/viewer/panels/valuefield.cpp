#include "apps/farshore/viewer/panels/valuefield.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "apps/farshore/viewer/panels/widgets.hpp"
#include "components/core/color.hpp"
#include "components/core/text.hpp"

namespace farshore::app {
namespace {

using settings::Setting;

template <class Type, class Wanted>
concept OrNone = std::is_same_v<Type, Wanted> || std::is_same_v<Type, std::optional<Wanted>>;

FieldUse checkBox(std::string& text) {
    bool isOn = text == "true";
    if (!ImGui::Checkbox("##box", &isOn)) return FieldUse::None;
    text = isOn ? "true" : "false";
    return FieldUse::Chosen;
}

FieldUse choiceList(std::span<const std::string_view> names, std::string& text, float width) {
    ImGui::SetNextItemWidth(width);
    if (!ImGui::BeginCombo("##list", text.c_str())) return FieldUse::None;
    FieldUse use = FieldUse::None;
    for (const std::string_view name : names) {
        if (!ImGui::Selectable(std::string(name).c_str(), name == text)) continue;
        text = name;
        use = FieldUse::Chosen;
    }
    ImGui::EndCombo();
    return use;
}

FieldUse textBox(std::string& text, float width) {
    ImGui::SetNextItemWidth(width);
    return ImGui::InputText("##text", &text, ImGuiInputTextFlags_AutoSelectAll) ? FieldUse::Typed : FieldUse::None;
}

FieldUse colorField(std::string& text, float width) {
    const FieldUse typing = textBox(text, width - ImGui::GetFrameHeight() - em(0.25));
    ImGui::SameLine(0, em(0.25));
    const core::Rgba now = core::parseColor(text).value_or(core::Rgba{0, 0, 0});
    ImVec4 color = ImColor(now.r, now.g, now.b);
    if (!ImGui::ColorEdit3("##color", &color.x, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip))
        return typing;
    const auto byte = [](float share) { return std::lround(share * 255); };
    text = fmt::format("#{:02x}{:02x}{:02x}", byte(color.x), byte(color.y), byte(color.z));
    return FieldUse::Dragged;
}

/// Three digits are all that a slider can choose.
double rounded(double number, bool isWhole) {
    const double shortened = core::parseNumber(fmt::format("{:.3g}", number)).value_or(number);
    return isWhole ? std::round(shortened) : shortened;
}

FieldUse numberField(const Setting& setting, bool isWhole, std::string& text, float width) {
    const settings::Range& range = setting.range;
    if (!std::isfinite(range.max - range.min)) return textBox(text, width);
    const float textWidth = std::round(width * 0.42F);
    const FieldUse typing = textBox(text, textWidth);
    ImGui::SameLine(0, em(0.25));
    ImGui::SetNextItemWidth(width - textWidth - em(0.25));

    // A range that reaches far beyond the default is mostly of no use.
    static const settings::Settings defaults;
    const double usual = std::max(std::abs(core::parseNumber(setting.text(defaults)).value_or(0)), 0.1);
    const bool isWide = range.min >= 0 && range.max > 12 * usual;
    const double least = range.excludesMin ? range.min + usual / 100 : range.min;
    double number = core::parseNumber(text).value_or(least);
    const ImGuiSliderFlags flags =
        ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat | (isWide ? ImGuiSliderFlags_Logarithmic : 0);
    if (!ImGui::SliderScalar("##slider", ImGuiDataType_Double, &number, &least, &range.max, "", flags)) return typing;
    text = fmt::format("{}", std::clamp(rounded(number, isWhole), least, range.max));
    return FieldUse::Dragged;
}

}  // namespace

FieldUse valueField(const Setting& setting, std::string& text, float width) {
    const auto field = [&]<class Type>(const Type*) {
        if constexpr (std::is_same_v<Type, bool>) {
            return checkBox(text);
        } else if constexpr (std::is_enum_v<Type>) {
            return choiceList(settings::choices(Type{}), text, width);
        } else if constexpr (OrNone<Type, core::Rgba>) {
            return colorField(text, width);
        } else if constexpr (OrNone<Type, double> || std::is_same_v<Type, int>) {
            return numberField(setting, std::is_same_v<Type, int>, text, width);
        } else {
            return textBox(text, width);
        }
    };
    settings::Settings any;
    return std::visit(field, setting.member(any));
}

}  // namespace farshore::app
