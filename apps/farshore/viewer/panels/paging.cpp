#include "apps/farshore/viewer/panels/paging.hpp"

#include <fmt/core.h>

#include "apps/farshore/viewer/panels/widgets.hpp"

namespace farshore::app {
namespace {

/// "1,234,567".
std::string grouped(std::size_t number) {
    return number < 1000 ? fmt::format("{}", number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

}  // namespace

void drawPaging(const PagingCounters& paging, const Drawn& drawn, int budgetMebibytes, bool& isOpen) {
    const Panel panel("Paging", {{1, 1}, 20}, isOpen);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.5), em(0.1875)});
    figure("Detail", drawn.ready ? "complete" : "streaming in");
    figure("Chunks", grouped(paging.resident));
    figure("Queued to build", grouped(paging.building));
    figure("Queued to upload", grouped(paging.uploading));
    figure("Composite", grouped(paging.compositeMaps));
    figure("Built so far", grouped(paging.builds));
    figure("Draw calls", grouped(drawn.drawCalls));
    figure("Triangles", grouped(drawn.triangles));
    ImGui::Spacing();

    const auto budget = static_cast<std::size_t>(budgetMebibytes);
    const double share = static_cast<double>(paging.bytes) / static_cast<double>(budget << 20);
    figure("Memory", fmt::format("{} of {} MiB", grouped(paging.bytes >> 20), grouped(budget)));
    meter(share, share > 1 ? theme::red : share > 0.9 ? theme::amber : theme::green);
    figure("On the GPU", grouped(paging.gpuBytes >> 20) + " MiB");
    ImGui::PopStyleVar();
}

}  // namespace farshore::app
