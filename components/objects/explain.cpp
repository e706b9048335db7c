#include "components/objects/explain.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "components/world/onmap.hpp"

namespace farshore::objects {
namespace {

struct Holder {
    const Shown* shown = nullptr;
    const Batches::Verdict* verdict = nullptr;
};

Holder holderOf(const Subject& subject, const Selection& selection, double cellSize) {
    const auto content = subject.isPlaced ? Batches::Content::Edited : Batches::Content::FromSource;
    const osg::Vec2d place = world::onMap(subject.object.position);
    for (const Shown& shown : selection.shown) {
        const Batches& batches = *shown.batches;
        if (batches.content != content || !shown.part.area(cellSize).contains(place)) continue;
        const auto verdict = std::ranges::find(batches.verdicts, subject.object.model, &Batches::Verdict::model);
        if (verdict != batches.verdicts.end()) return {&shown, &*verdict};
    }
    return {};
}

/// Whether it shows, and why.
std::pair<bool, std::string> visibility(const Subject& subject, const ObjectReport& report,
                                        const settings::Settings& settings) {
    if ((subject.object.position - subject.eye).length() > settings.camera.viewingDistance)
        return {false, "It is beyond [Camera] viewing distance."};
    if (!subject.isActive && !pagesAll(settings.terrain))
        return {false, "Outside the active grid, objects need [Terrain] distant terrain and object paging."};
    if (!subject.isActive && report.size < report.minSize) {
        return {false, fmt::format("Its radius over its distance, {:.3g}, is under {:.3g}. Lower [Terrain] object "
                                   "paging min size to see it.",
                                   report.size, report.minSize)};
    }
    if (report.chunkCells == 0) return {false, "Its chunk is not built yet, or does not fit [Paging] memory budget."};
    if (subject.isActive) return {true, "It is in the active grid, where size does not count."};
    return {true, fmt::format("Its radius over its distance, {:.3g}, reaches the {:.3g} that [Terrain] object paging "
                              "min size asks of this model.",
                              report.size, report.minSize)};
}

std::string whyBatched(const Subject& subject, const Batches::Verdict& verdict, const settings::Terrain& terrain) {
    const auto [cost, benefit] = verdict.estimate;
    if (subject.isPlaced) return "An object that the game has placed is instanced apart from the chunks.";
    if (verdict.isBatched) {
        return fmt::format("Its benefit, {:.0f}, is above its cost, {:.0f}. {}", benefit, cost,
                           verdict.isMerged ? "It is tiny, so its copies are merged." : "Its copies are instanced.");
    }
    if (!pagesAll(terrain)) return "Batching needs [Terrain] distant terrain and object paging.";
    if (verdict.estimate.isWorthBatching())
        return "In the active grid, batching needs [Terrain] object paging active grid.";
    return fmt::format(
        "Its benefit, {:.0f}, is not above its cost, {:.0f}. Raise [Terrain] object paging merge "
        "factor to batch it.",
        benefit, cost);
}

}  // namespace

ObjectReport explain(const Subject& subject, const Selection& selection, const settings::Settings& settings,
                     double cellSize) {
    const double distance = std::max((subject.object.position - subject.eye).length(), 1e-6);
    ObjectReport report{.model = subject.model.name,
                        .size = subject.model.radius() * subject.object.scale / distance,
                        .minSize = leastMinSize(settings.terrain),
                        .whyBatched = "No chunk holds it."};
    if (const auto [shown, verdict] = holderOf(subject, selection, cellSize); shown != nullptr) {
        report.chunkCells = shown->batches->tile.cells();
        report.cost = verdict->estimate.cost;
        report.benefit = verdict->estimate.benefit;
        report.minSize = verdict->minSize;
        report.isBatched = verdict->isBatched;
        report.whyBatched = whyBatched(subject, *verdict, settings.terrain);
    }
    std::tie(report.isShown, report.whyShown) = visibility(subject, report, settings);
    return report;
}

}  // namespace farshore::objects
