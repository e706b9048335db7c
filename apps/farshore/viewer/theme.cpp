#include "apps/farshore/viewer/theme.hpp"

#include <cmath>
#include <filesystem>
#include <memory>
#include <string>

#include <fontconfig/fontconfig.h>
#include <imgui_freetype.h>

namespace farshore::app::theme {
namespace {

/// The system's best match for a Fontconfig pattern, or nothing.
std::filesystem::path fontFile(const char* wanted) {
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern pattern(FcNameParse(reinterpret_cast<const FcChar8*>(wanted)), FcPatternDestroy);
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    const Pattern match(FcFontMatch(nullptr, pattern.get(), &result), FcPatternDestroy);
    FcChar8* file = nullptr;
    if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &file) != FcResultMatch) return {};
    return reinterpret_cast<const char*>(file);
}

void addFont(const char* pattern, float pixels) {
    // Latin, Greek, Cyrillic and punctuation, for the names of files.
    static constexpr ImWchar letters[] = {0x20, 0x17f, 0x370, 0x45f, 0x2010, 0x2026, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    const std::filesystem::path file = fontFile(pattern);
    const bool isUsable = (file.extension() == ".otf" || file.extension() == ".ttf") && exists(file);
    if (isUsable) {
        atlas.AddFontFromFileTTF(file.string().c_str(), pixels, &config, letters);
    } else {
        atlas.AddFontDefault(&config);
    }
}

void setFonts(float scale) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    for (const char* pattern : {"Inter,sans-serif", "Inter,sans-serif:semibold"})
        addFont(pattern, std::round(16 * scale));
}

void setColors(ImGuiStyle& style) {
    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(color);
    };
    paint(text, {ImGuiCol_Text});
    paint(dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(panel, {ImGuiCol_WindowBg});
    paint(IM_COL32(30, 35, 45, 255), {ImGuiCol_PopupBg});
    paint(0, {ImGuiCol_ScrollbarBg});
    paint(IM_COL32(255, 255, 255, 26), {ImGuiCol_Border, ImGuiCol_Separator});
    paint(well, {ImGuiCol_FrameBg, ImGuiCol_Header});
    paint(IM_COL32(50, 58, 73, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Button,
                                      ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab});
    paint(IM_COL32(66, 78, 99, 255), {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_ScrollbarGrabHovered});
    paint(blue, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
}

}  // namespace

void apply(float scale) {
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {14, 12};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 5};
    style.WindowRounding = 8;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.GrabMinSize = 8;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);
    setColors(style);
    setFonts(scale);
}

ImFont* boldFont() {
    return ImGui::GetIO().Fonts->Fonts.back();
}

}  // namespace farshore::app::theme
