#include <array>
#include <fstream>
#include <random>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "components/core/csv.hpp"
#include "components/core/random.hpp"
#include "components/sources/open.hpp"

namespace farshore {
namespace {

constexpr int tableRows = 1'000'000;
const core::Rect island = core::Rect().grown(1024);

const world::WorldSource& demo() {
    static const sources::OpenedWorld opened = sources::openWorld("demo", {}, {});
    return *opened.source;
}

/// One built-in model strewn over 20 x 20 km.
std::string makeTable(std::string_view model = "boulder") {
    std::string table = "model,x,y,heading,scale\n";
    core::Random random(1);
    for (int row = 0; row < tableRows; ++row) {
        const std::array cells{random.between(-1e4, 1e4), random.between(-1e4, 1e4), random.between(0, 360),
                               random.between(0.5F, 2)};
        table += fmt::format("builtin:{},{:.2f},{:.2f},{:.0f},{:.2f}\n", model, cells[0], cells[1], cells[2], cells[3]);
    }
    return table;
}

/// The demo's island under one layer, with these sections, which may name the table as `t.csv`.
sources::OpenedWorld openIsland(const std::string& sections, const std::string& table) {
    const auto folder = std::filesystem::temp_directory_path() / fmt::format("farshore-{}", std::random_device()());
    std::filesystem::create_directory(folder);
    std::ofstream(folder / "t.csv") << table;
    std::ofstream(folder / "w.farshore") << "[World]\nheights = procedural\n[Ground a]\ncolor = #fff\n" << sections;
    sources::OpenedWorld opened = sources::openWorld(folder / "w.farshore", {}, {});
    std::filesystem::remove_all(folder);
    return opened;
}

/// A chunk's grid in the middle of the demo, with the argument as its spacing in decimetres.
core::Grid chunkGrid(const benchmark::State& state) {
    const double spacing = static_cast<double>(state.range(0)) / 10;
    return {osg::Vec2d(-129, -129) * spacing, spacing, 258};
}

/// The first call reads models and builds indices, and is not timed.
template <class Read>
void repeat(benchmark::State& state, Read read) {
    benchmark::DoNotOptimize(read());
    for ([[maybe_unused]] const auto step : state) benchmark::DoNotOptimize(read());
}

void timeObjects(benchmark::State& state, const world::WorldSource& source, const world::ObjectQuery& query) {
    repeat(state, [&] { return source.readObjects(query); });
    state.counters["objects"] = static_cast<double>(source.readObjects(query).value().size());
}

void worldHeights(benchmark::State& state) {
    repeat(state, [&] { return demo().readHeights(chunkGrid(state)); });
}
BENCHMARK(worldHeights)->Arg(5)->Arg(40)->Arg(160)->Unit(benchmark::kMillisecond);

void worldGround(benchmark::State& state) {
    repeat(state, [&] { return demo().readGround(chunkGrid(state)); });
}
BENCHMARK(worldGround)->Arg(5)->Arg(40)->Arg(160)->Arg(40000)->Unit(benchmark::kMillisecond);

void worldSeaFloor(benchmark::State& state) {
    repeat(state, [] { return demo().readGround({{1e5, 1e5}, 16, 258}); });
}
BENCHMARK(worldSeaFloor)->Unit(benchmark::kMillisecond);

/// The argument is the least radius in metres.
void worldDemoObjects(benchmark::State& state) {
    timeObjects(state, demo(), {island, static_cast<float>(state.range(0))});
}
BENCHMARK(worldDemoObjects)->Arg(0)->Arg(12)->Unit(benchmark::kMillisecond);

void worldPlainScatter(benchmark::State& state) {
    timeObjects(state, *openIsland("[Scatter s]\nmodels = builtin:oak\nper hectare = 120", "").source, {island});
}
BENCHMARK(worldPlainScatter)->Unit(benchmark::kMillisecond);

void worldMillionPlacements(benchmark::State& state) {
    static const sources::OpenedWorld opened = openIsland("[Objects o]\nplacements = t.csv", makeTable());
    timeObjects(state, *opened.source, {island});
}
BENCHMARK(worldMillionPlacements)->Unit(benchmark::kMillisecond);

void worldMillionGround(benchmark::State& state) {
    static const sources::OpenedWorld opened = openIsland("[Objects o]\nplacements = t.csv", makeTable("oak"));
    repeat(state, [&] { return opened.source->readGround(chunkGrid(state)); });
}
BENCHMARK(worldMillionGround)->Arg(5)->Arg(160)->Arg(640)->Unit(benchmark::kMillisecond);

void worldMillionFirstGround(benchmark::State& state) {
    const sources::OpenedWorld opened = openIsland("[Objects o]\nplacements = t.csv", makeTable("oak"));
    benchmark::DoNotOptimize(opened.source->heightAt({}));
    for ([[maybe_unused]] const auto step : state) benchmark::DoNotOptimize(opened.source->readGround({}));
}
BENCHMARK(worldMillionFirstGround)->Iterations(1)->Unit(benchmark::kMillisecond);

void worldGroundcover(benchmark::State& state) {
    repeat(state, [] { return demo().readGroundcover({{256, -1344}, {288, -1312}}); });
}
BENCHMARK(worldGroundcover)->Unit(benchmark::kMillisecond);

void worldMillionCsvRows(benchmark::State& state) {
    constexpr std::array<core::CsvColumn, 5> columns{{{"x"}, {"y"}, {"heading"}, {"scale"}, {"model"}}};
    const std::string table = makeTable();
    repeat(state, [&] {
        double sum = 0;
        for (core::CsvReader reader(table, "t.csv", columns, {}); reader.next();) {
            for (std::size_t column = 0; column < 4; ++column) sum += reader.number(column);
        }
        return sum;
    });
}
BENCHMARK(worldMillionCsvRows)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace farshore
