#include "components/sources/raster/raster.hpp"

#include <cstdlib>
#include <fstream>
#include <vector>

#include <benchmark/benchmark.h>

#include "components/core/noise.hpp"

namespace farshore {
namespace {

/// An SRTM tile with mountains in its north and sea in its south, or the raster that FARSHORE_RASTER names.
class Tile {
public:
    Tile() {
        std::filesystem::create_directory(folder_);
        std::ofstream file(folder_ / "N43E007.hgt", std::ios::binary);
        for (int y = 0; y < 1201; ++y) {
            for (int x = 0; x < 1201; ++x) {
                const float hills = 500 * core::fractalNoise(x / 100.0, y / 100.0, 1, 5);
                const int metres = std::max(0, static_cast<int>(hills) + 1500 - 2 * y);
                file.put(static_cast<char>(metres >> 8)).put(static_cast<char>(metres));
            }
        }
    }
    ~Tile() { std::filesystem::remove_all(folder_); }

    [[nodiscard]] std::shared_ptr<const sources::HeightField> open() const {
        const char* named = std::getenv("FARSHORE_RASTER");
        return sources::raster::openRaster(named ? named : folder_ / "N43E007.hgt", {}, {});
    }

private:
    std::filesystem::path folder_ = std::filesystem::temp_directory_path() / "farshore-raster-benchmark";
};

void rasterOpen(benchmark::State& state) {
    const Tile tile;
    benchmark::DoNotOptimize(tile.open());  // Loads the module.
    for ([[maybe_unused]] const auto pass : state) benchmark::DoNotOptimize(tile.open());
}
BENCHMARK(rasterOpen)->Unit(benchmark::kMillisecond);

/// Opening, and the first 4 x 4 grids of each spacing round one place.
void rasterFirstView(benchmark::State& state) {
    const Tile tile;
    std::vector<float> heights(65 * 65);
    for ([[maybe_unused]] const auto pass : state) {
        const auto field = tile.open();
        for (double spacing = 0.5; spacing <= 4096; spacing *= 2) {
            for (int chunk = 0; chunk < 16; ++chunk) {
                const osg::Vec2d corner((chunk & 3) - 2, (chunk >> 2) - 2);
                field->read({osg::Vec2d(0, 30'000) + corner * 64 * spacing, spacing, 65}, heights);
            }
        }
    }
}
BENCHMARK(rasterFirstView)->Unit(benchmark::kMillisecond);

void rasterRead(benchmark::State& state) {
    const auto field = Tile().open();
    const auto spacing = static_cast<double>(state.range(0));
    const core::Grid grid{osg::Vec2d(-128 * spacing, 1000.0 * state.range(1) - 128 * spacing), spacing, 258};
    std::vector<float> heights(grid.count());
    field->read(grid, heights);
    for ([[maybe_unused]] const auto pass : state) field->read(grid, heights);
}
BENCHMARK(rasterRead)
    ->ArgNames({"spacing", "km_north"})
    ->ArgsProduct({{2, 32, 128, 4096}, {35}})
    ->Args({32, -50})
    ->Unit(benchmark::kMicrosecond);

void rasterAt(benchmark::State& state) {
    const auto field = Tile().open();
    core::Random random(1);
    for ([[maybe_unused]] const auto pass : state) {
        benchmark::DoNotOptimize(field->at({random.between(-5000, 5000), random.between(30'000, 40'000)}));
    }
}
BENCHMARK(rasterAt);

}  // namespace
}  // namespace farshore
