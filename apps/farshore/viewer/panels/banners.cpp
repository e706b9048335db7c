#include "apps/farshore/viewer/panels/banners.hpp"

#include <algorithm>
#include <cmath>

#include "apps/farshore/viewer/panels/widgets.hpp"

namespace farshore::app {
namespace {

ImU32 colorOf(Banner::Kind kind) {
    return kind == Banner::Kind::Error ? theme::red : kind == Banner::Kind::Warning ? theme::amber : theme::blue;
}

void drawBar(ImDrawList& canvas, const ImVec2& start, float width, float share) {
    const float height = em(0.3);
    canvas.AddRectFilled(start, {start.x + width, start.y + height}, theme::well, height);
    canvas.AddRectFilled(start, {start.x + std::max(width * share, height), start.y + height}, theme::blue, height);
}

/// Returns its lower edge.
float drawBanner(const Banner& banner, float top) {
    const float windowWidth = ImGui::GetIO().DisplaySize.x;
    const ImVec2 padding(em(1), em(0.5));
    const float widest = std::min(em(42), windowWidth - 4 * padding.x);
    ImVec2 inner = ImGui::CalcTextSize(banner.text.c_str(), nullptr, false, widest);
    if (banner.progress) inner = {std::max(inner.x, em(12)), inner.y + em(0.75)};
    const ImVec2 start(std::round((windowWidth - inner.x) / 2), top + padding.y);
    const ImVec2 low(start.x - padding.x, top);
    const ImVec2 high(start.x + inner.x + padding.x, start.y + inner.y + padding.y);

    ImDrawList& canvas = *ImGui::GetForegroundDrawList();
    canvas.AddRectFilled(low, high, theme::panel | IM_COL32_A_MASK, em(0.25));
    canvas.AddRect(low, high, ImGui::GetColorU32(ImGuiCol_ButtonHovered), em(0.25));
    canvas.AddRectFilled(low, {low.x + em(0.3), high.y}, colorOf(banner.kind), em(0.25), ImDrawFlags_RoundCornersLeft);
    canvas.AddText(nullptr, 0, start, theme::text, banner.text.c_str(), nullptr, widest);
    if (banner.progress) drawBar(canvas, {start.x, start.y + inner.y - em(0.4)}, inner.x, *banner.progress);
    return high.y;
}

}  // namespace

void drawBanners(std::span<const Banner> banners) {
    float top = em(0.625);
    for (const Banner& banner : banners) top = drawBanner(banner, top) + em(0.375);
}

}  // namespace farshore::app
