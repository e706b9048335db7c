#pragma once

#include <string_view>

#include "apps/farshore/viewer/theme.hpp"

namespace farshore::app {

/// A length in heights of a line of text, so that it follows the display's density.
[[nodiscard]] inline float em(float lines) {
    return lines * ImGui::GetFontSize();
}

struct PanelPlace {
    ImVec2 anchor;        ///< From (0, 0), the window's top left corner, to (1, 1).
    float width = 0;      ///< In `em`.
    bool isTall = false;  ///< As high as the window, whatever it holds.
};

/// A panel with a title and a button that closes it. What is drawn while this lives goes in it.
class Panel {
public:
    Panel(const char* title, const PanelPlace& place, bool& isOpen);
    ~Panel() { ImGui::End(); }
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
};

void label(std::string_view text, ImU32 color = theme::text);
void wrappedLabel(std::string_view text, ImU32 color = theme::text);
/// On the line of the last item, and ending at a share of the panel's width.
void labelEndingAt(float share, std::string_view text, ImU32 color = theme::text);
void heading(std::string_view text);
/// A name on the left and its value on the right.
void figure(std::string_view name, std::string_view value);
/// A thin bar across the panel, filled to a share from 0 to 1.
void meter(double share, ImU32 color);

}  // namespace farshore::app
