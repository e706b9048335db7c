#include "apps/farshore/viewer/panels/timings.hpp"

#include <ranges>

#include <fmt/core.h>

#include "apps/farshore/percentile.hpp"
#include "apps/farshore/viewer/panels/widgets.hpp"

namespace farshore::app {
namespace {

using Sample = FrameTimes::Sample;

struct Series {
    std::string_view name;
    double Sample::* time;
    ImU32 color;
};

constexpr Series allSeries[] = {{"Frame", &Sample::frame, theme::text},
                                {"Cull", &Sample::cull, theme::green},
                                {"Draw", &Sample::draw, theme::amber},
                                {"GPU", &Sample::gpu, theme::blue}};

/// Those that were measured.
std::vector<double> timesOf(const FrameTimes& times, const Series& series) {
    const auto isMeasured = [](double time) { return time > 0; };
    return {std::from_range, times.samples() | std::views::transform(series.time) | std::views::filter(isMeasured)};
}

/// A frame at 60 a second, doubled or halved until nearly all fit. So the scale seldom moves.
double ceilingOf(const std::vector<double>& frames) {
    constexpr double sixtieth = 1000.0 / 60;
    if (frames.empty()) return sixtieth;
    return sixtieth * std::exp2(std::ceil(std::log2(percentile(frames, 0.95) * 1.1 / sixtieth)));
}

void drawGraph(const FrameTimes& times) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, em(5.5)});
    const ImVec2 high = ImGui::GetItemRectMax();
    const double ceiling = ceilingOf(timesOf(times, allSeries[0]));
    const auto heightOf = [&](double time) {
        return std::lerp(high.y - 1, low.y + 1, static_cast<float>(std::min(time / ceiling, 1.0)));
    };

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(low, high, theme::well, em(0.25));
    canvas.AddLine({low.x, heightOf(ceiling / 2)}, {high.x, heightOf(ceiling / 2)},
                   ImGui::GetColorU32(ImGuiCol_Border));
    for (const Series& series : allSeries | std::views::reverse) {
        const std::vector<double> values = timesOf(times, series);
        const float step = (high.x - low.x) / FrameTimes::length;
        float x = high.x - step * static_cast<float>(values.size());
        for (const double time : values) canvas.PathLineTo({x += step, heightOf(time)});
        canvas.PathStroke(series.color, 0, em(0.08));
    }
    for (const double time : {ceiling, ceiling / 2}) {
        canvas.AddText({low.x + em(0.3), heightOf(time) + em(0.1)}, theme::dim, fmt::format("{:.1f} ms", time).c_str());
    }
}

void drawSpreads(const FrameTimes& times) {
    struct Column {
        std::string_view name;
        double rank;
        float end;
    };
    constexpr Column columns[] = {{"median", 0.5, 0.54F}, {"99%", 0.99, 0.77F}, {"worst", 1, 1}};
    label("ms", theme::dim);
    for (const Column& column : columns) labelEndingAt(column.end, column.name, theme::dim);
    for (const Series& series : allSeries) {
        label(series.name, series.color);
        const std::vector<double> values = timesOf(times, series);
        for (const Column& column : columns) {
            labelEndingAt(column.end, values.empty() ? "-" : fmt::format("{:.2f}", percentile(values, column.rank)));
        }
    }
}

/// A row with a bar for each that takes any time to speak of.
void drawPasses(std::span<const render::PassTime> passes) {
    heading("GPU time by pass");
    if (passes.empty()) return label("The driver has given no times yet", theme::dim);
    const double longest = std::max(std::ranges::max(passes, {}, &render::PassTime::milliseconds).milliseconds, 1e-3);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.5), em(0.125)});
    for (const auto& [name, milliseconds] : passes) {
        if (milliseconds < longest / 200) continue;
        const ImVec2 start(ImGui::GetCursorScreenPos().x + em(7), ImGui::GetCursorScreenPos().y + em(0.3));
        const auto length = static_cast<float>(milliseconds / longest) * (ImGui::GetContentRegionAvail().x - em(10.5));
        ImGui::GetWindowDrawList()->AddRectFilled(start, {start.x + std::max(length, 1.0F), start.y + em(0.45)},
                                                  theme::blue);
        figure(name, fmt::format("{:.2f}", milliseconds));
    }
    ImGui::PopStyleVar();
}

}  // namespace

void drawTimings(const FrameTimes& times, bool& isOpen) {
    const Panel panel("Frame times", {{1, 0}, 20}, isOpen);
    drawGraph(times);
    drawSpreads(times);
    drawPasses(times.passes());
}

}  // namespace farshore::app
