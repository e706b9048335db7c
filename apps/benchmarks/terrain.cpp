#include <algorithm>
#include <vector>

#include <benchmark/benchmark.h>

#include "components/core/random.hpp"
#include "components/sources/open.hpp"
#include "components/terrain/composite.hpp"
#include "components/terrain/patches.hpp"
#include "components/world/onmap.hpp"

namespace farshore {
namespace {

core::Image speckled(int side, core::Random& random) {
    core::Image image(side, side);
    std::ranges::generate(image.pixels, [&] {
        return core::Rgba{core::toByte(random.unit()), core::toByte(random.unit()), core::toByte(random.unit())};
    });
    return image;
}

/// The worst case: 512 x 512 texels over one cell, with all 8 layers and their patterns in every texel.
/// The argument is the width of one repeat, in metres; wider ones have more rows to resample.
void terrainComposite(benchmark::State& state) {
    constexpr int mapSide = 256;
    constexpr std::size_t layers = 8;
    core::Random random(1);
    std::vector<std::vector<std::uint8_t>> maps(layers + 1, std::vector<std::uint8_t>(std::size_t{mapSide} * mapSide));
    for (auto& map : maps) std::ranges::generate(map, [&] { return core::toByte(random.between(0.05F, 0.2F)); });
    const core::Image tint = speckled(mapSide, random);

    terrain::CompositeInput input{{{0, 0}, {128, 128}}, mapSide, mapSide, {}, maps.back().data(), tint.pixels.data()};
    std::vector<core::Mipmaps> textures(layers);
    for (std::size_t i = 0; i < layers; ++i) {
        textures[i] = core::mipmapped(speckled(512, random));
        input.layers.push_back({&textures[i], static_cast<double>(state.range(0)), maps[i].data()});
    }
    for (auto _ : state) benchmark::DoNotOptimize(terrain::bakeComposite(input, 512));
}
BENCHMARK(terrainComposite)->Arg(4)->Arg(32)->Unit(benchmark::kMillisecond);

/// The demo world, from its opening view.
struct Demo {
    sources::OpenedWorld opened = sources::openWorld("demo", {}, {});
    const world::WorldInfo& world = opened.source->info();
    const settings::Settings& settings = opened.settings.settings;
    world::WorldInfo::Start start = world.start.value();
    terrain::ChunkBuilder builder{*opened.source, settings, false};
};

/// Reading, mesh and maps of the chunk of one level that the view looks at. Its layers have been read already.
void terrainChunk(benchmark::State& state) {
    static const Demo demo;
    const osg::Vec2d target = world::onMap(demo.start.target);
    const auto tile = core::Tile::under(target / demo.world.cellSize, static_cast<int>(state.range(0)));
    state.counters["layers"] = static_cast<double>(demo.builder.build(tile)->needs.size());
    for (auto _ : state) benchmark::DoNotOptimize(demo.builder.build(tile));
}
BENCHMARK(terrainChunk)->ArgName("level")->Arg(-3)->Arg(0)->Arg(4)->Unit(benchmark::kMillisecond);

/// The frame thread's work on the ground at 1920 x 1080, with every chunk resident.
void terrainFrame(benchmark::State& state) {
    static const Demo demo;
    static jobs::Queue queue(0);
    static render::Pager pager(queue, {}, SIZE_MAX);
    const settings::Camera& camera = demo.settings.camera;
    const render::Viewpoint viewpoint(osg::Matrixd::lookAt(demo.start.eye, demo.start.target, {0, 0, 1}),
                                      osg::Matrixd::perspective(camera.fieldOfView, 16.0 / 9, 1, 2), 1920, 1080,
                                      camera.nearClip, camera.viewingDistance);
    const terrain::Survey survey{
        demo.world,
        demo.settings.terrain,
        viewpoint,
        camera.viewingDistance,
        terrain::activeGrid(viewpoint.eye, demo.world.cellSize),
        viewpoint.eye,
        [](const core::Tile& tile, render::Urgency urgency) { return pager.want(0, demo.builder, tile, urgency); }};
    const auto frame = [&] {
        render::Uploads uploads;
        pager.admit(SIZE_MAX, uploads);
        const terrain::Selection selection = terrain::select(survey);
        const terrain::Patches patches = makePatches(selection.leaves, viewpoint, {demo.settings.look.groundError});
        pager.schedule(0);
        return std::pair(selection.leaves.size(), patches.patches.size());
    };
    do frame();
    while (queue.runNext());

    const auto [leaves, patches] = frame();
    state.counters["leaves"] = static_cast<double>(leaves);
    state.counters["patches"] = static_cast<double>(patches);
    for (auto _ : state) benchmark::DoNotOptimize(frame());
}
BENCHMARK(terrainFrame)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace farshore
