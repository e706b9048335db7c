#pragma once

#include <imgui.h>

namespace farshore::app::theme {

inline constexpr ImU32 panel = IM_COL32(20, 24, 31, 249);
inline constexpr ImU32 well = IM_COL32(38, 44, 55, 255);
inline constexpr ImU32 text = IM_COL32(229, 233, 240, 255);
inline constexpr ImU32 dim = IM_COL32(145, 155, 171, 255);
inline constexpr ImU32 blue = IM_COL32(88, 166, 235, 255);
inline constexpr ImU32 green = IM_COL32(108, 203, 143, 255);
inline constexpr ImU32 amber = IM_COL32(240, 184, 84, 255);
inline constexpr ImU32 red = IM_COL32(242, 104, 104, 255);

/// Sets ImGui's colours, spacing and fonts, outside a frame. At a scale of 1, text is about 14 pixels high.
void apply(float scale);

[[nodiscard]] ImFont* boldFont();

}  // namespace farshore::app::theme
