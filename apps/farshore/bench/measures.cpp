#include "apps/farshore/bench/measures.hpp"

#include <ranges>
#include <thread>

#include "apps/farshore/bench/machine.hpp"
#include "apps/farshore/console.hpp"
#include "apps/farshore/host.hpp"
#include "apps/farshore/percentile.hpp"

namespace farshore::app {
namespace {

constexpr std::size_t trailingFrames = Timings::gpuLagFrames;

double toMib(std::size_t bytes) {
    return static_cast<double>(bytes) / (1 << 20);
}

void collectTimings(const Host& host, Measures& measures) {
    const Timings timings = host.timings(trailingFrames);
    measures.cullMs.push_back(timings.cull);
    measures.drawMs.push_back(timings.draw);
    measures.gpuMs.push_back(timings.gpu);
}

void collectCounters(Host& host, Measures& measures) {
    const Drawn drawn = host.scene().drawn(host.camera());
    const PagingCounters paging = host.scene().paging();
    measures.drawCalls.push_back(static_cast<double>(drawn.drawCalls));
    measures.triangles.push_back(static_cast<double>(drawn.triangles));
    measures.peakRssMib.push_back(toMib(peakResidentBytes()));
    measures.pagedMib.push_back(toMib(paging.bytes));
    measures.gpuMib.push_back(toMib(paging.gpuBytes));
    measures.ready.push_back(drawn.ready);
    for (const auto& [name, milliseconds] : drawn.passes) measures.passMs[name].push_back(milliseconds);
}

/// Null where the driver has no timer.
Report spreadOf(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) return {};
    const auto at = [&values](double share) { return toThousandths(percentile(values, share)); };
    return {{"p50", at(0.5)}, {"p99", at(0.99)}, {"p999", at(0.999)}, {"max", at(1)}};
}

Report rounded(std::vector<double> values) {
    std::ranges::transform(values, values.begin(), toThousandths);
    return values;
}

}  // namespace

Measures fly(Host& host, const Flight& flight, std::size_t frames, bool isPaced) {
    const auto step = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(1 / framesPerSecond));
    host.setTiming(true);

    Measures measures;
    ProgressLine progress;
    Clock::time_point due;
    for (std::size_t frame = 0; frame < frames + trailingFrames; ++frame) {
        const double seconds = secondsOf(std::min(frame, frames - 1));
        due = std::max(due + step, Clock::now());
        if (isPaced) std::this_thread::sleep_until(due);

        const Clock::time_point start = Clock::now();
        host.aim(poseAt(flight, seconds));
        host.drawAndFinish(seconds);
        const std::chrono::duration<double, std::milli> taken = Clock::now() - start;

        if (frame >= trailingFrames) collectTimings(host, measures);
        if (frame >= frames) continue;
        measures.frameMs.push_back(taken.count());
        collectCounters(host, measures);
        progress.show("Flying", frame + 1, frames, "frames");
    }
    return measures;
}

Report summaryOf(const Measures& measures) {
    Report report{
        {"frame_ms", spreadOf(measures.frameMs)},
        {"cull_ms", spreadOf(measures.cullMs)},
        {"draw_ms", spreadOf(measures.drawMs)},
        {"gpu_ms", spreadOf(measures.gpuMs)},
        {"late_frames", std::ranges::count_if(measures.frameMs, [](double ms) { return ms > lateMilliseconds; })},
        {"unready_frames", std::ranges::count(measures.ready, false)},
        {"draw_calls", std::llround(percentile(measures.drawCalls, 0.5))},
        {"triangles", std::llround(percentile(measures.triangles, 0.5))},
        {"peak_rss_mib", std::llround(measures.peakRssMib.back())},
        {"gpu_mib", std::llround(std::ranges::max(measures.gpuMib))}};
    for (const auto& [name, milliseconds] : measures.passMs)
        report["pass_ms"][std::string(name)] = toThousandths(percentile(milliseconds, 0.5));
    return report;
}

Report seriesOf(const Measures& measures) {
    return {{"frame_ms", rounded(measures.frameMs)},
            {"cull_ms", rounded(measures.cullMs)},
            {"draw_ms", rounded(measures.drawMs)},
            {"gpu_ms", rounded(measures.gpuMs)},
            {"triangles", measures.triangles},
            {"peak_rss_mib", rounded(measures.peakRssMib)},
            {"paged_mib", rounded(measures.pagedMib)},
            {"gpu_mib", rounded(measures.gpuMib)},
            {"ready", measures.ready}};
}

std::vector<std::size_t> worstFrames(std::span<const double> frameMs, std::size_t count) {
    auto slowestFirst = std::views::iota(0UZ, frameMs.size()) | std::ranges::to<std::vector>();
    std::ranges::stable_sort(slowestFirst, std::greater(), [&](std::size_t frame) { return frameMs[frame]; });
    const std::size_t gap = frameMs.size() / 20;
    std::vector<std::size_t> worst;
    for (const std::size_t frame : slowestFirst) {
        const auto isNear = [&](std::size_t other) { return frame < other + gap && other < frame + gap; };
        if (worst.size() < count && std::ranges::none_of(worst, isNear)) worst.push_back(frame);
    }
    return worst;
}

}  // namespace farshore::app
