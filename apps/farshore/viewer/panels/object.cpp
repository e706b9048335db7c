#include "apps/farshore/viewer/panels/object.hpp"

#include <fmt/core.h>

#include "apps/farshore/viewer/panels/widgets.hpp"

namespace farshore::app {

bool drawObject(const ObjectReport& report) {
    bool isOpen = true;
    const Panel panel("Object", {{0, 1}, 22}, isOpen);
    wrappedLabel(report.model, theme::blue);

    heading(report.isShown ? "Shown" : "Not shown");
    wrappedLabel(report.whyShown);
    figure("Radius over distance", fmt::format("{:.3g}", report.size));
    figure("Least that shows", fmt::format("{:.3g}", report.minSize));

    heading(report.isBatched ? "Batched" : "Not batched");
    wrappedLabel(report.whyBatched);
    figure("Chunk's width in cells", report.chunkCells > 0 ? fmt::format("{:g}", report.chunkCells) : "none");
    figure("Cost", fmt::format("{:.0f}", report.cost));
    figure("Benefit", fmt::format("{:.0f}", report.benefit));
    return isOpen;
}

}  // namespace farshore::app
