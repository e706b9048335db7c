#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "components/objects/cutout.hpp"
#include "components/objects/impostor.hpp"
#include "components/objects/levels.hpp"
#include "components/sources/assets/library.hpp"
#include "tests/levels/shapes.hpp"

namespace farshore {
namespace {

world::Part ballOf(std::int64_t triangles) {
    return test::ball(static_cast<int>(std::sqrt(triangles / 4)));
}

/// Half its triangles are cut-out cards.
void bakeImpostor(benchmark::State& state) {
    const world::Model tree("tree", {test::crown(static_cast<int>(state.range(0) / 4)), ballOf(state.range(0) / 2)});
    for (auto _ : state) benchmark::DoNotOptimize(objects::bakeImpostor(tree, static_cast<int>(state.range(1))));
}
BENCHMARK(bakeImpostor)->ArgsProduct({{600, 6000}, {16, 96}})->Unit(benchmark::kMillisecond);

void makeLevels(benchmark::State& state) {
    const world::Model ball("ball", {ballOf(state.range(0))});
    for (auto _ : state) benchmark::DoNotOptimize(objects::makeLevels(ball));
}
BENCHMARK(makeLevels)->Arg(600)->Arg(6000)->Arg(600'000)->Unit(benchmark::kMillisecond);

void cutOutMipmaps(benchmark::State& state) {
    const core::Image image = test::specks(static_cast<int>(state.range(0)), 0.4F);
    for (auto _ : state) benchmark::DoNotOptimize(objects::cutOutMipmaps(image, 0.5F));
}
BENCHMARK(cutOutMipmaps)->Arg(512)->Unit(benchmark::kMillisecond);

void readObj(benchmark::State& state) {
    struct OneFile : sources::assets::FileAccess {
        [[nodiscard]] std::string read(const std::string& /*name*/) const override { return text; }
        std::string text;
    };
    const auto file = std::make_shared<OneFile>();
    const world::Part ball = ballOf(state.range(0));
    for (std::size_t i = 0; i < ball.vertices.size(); ++i) {
        const osg::Vec3f& at = ball.vertices[i].position;
        file->text += fmt::format("v {} {} {}\n{}", at.x(), at.y(), at.z(), i % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
    for (auto _ : state) benchmark::DoNotOptimize(sources::assets::Library(core::Log(), {file}).model("ball.obj"));
}
BENCHMARK(readObj)->Arg(6000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace farshore
