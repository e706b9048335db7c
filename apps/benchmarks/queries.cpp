#include "components/world/queries.hpp"

#include <benchmark/benchmark.h>

#include "components/core/random.hpp"
#include "components/sources/open.hpp"

namespace farshore {
namespace {

/// Points of the demo in no order, in a square whose width in metres is the argument. Threads share one cache, which
/// an untimed pass fills.
template <auto Ask>
void query(benchmark::State& state) {
    static const auto source = sources::openWorld("demo", {}, {}).source;
    static const world::Queries queries(source);
    const float half = static_cast<float>(state.range(0)) / 2;
    core::Random random(state.thread_index());
    std::vector<osg::Vec2d> points(1 << 16);
    for (osg::Vec2d& point : points) {
        point = source->info().area.centre() + osg::Vec2d{random.between(-half, half), random.between(-half, half)};
        benchmark::DoNotOptimize((queries.*Ask)(point));
    }
    while (state.KeepRunningBatch(std::ssize(points))) {
        for (const osg::Vec2d& point : points) benchmark::DoNotOptimize((queries.*Ask)(point));
    }
}
BENCHMARK(query<&world::Queries::heightAt>)->Name("queryHeight")->Arg(100)->Arg(1000)->Arg(2000)->ThreadRange(1, 4);
BENCHMARK(query<&world::Queries::normalAt>)->Name("queryNormal")->Arg(1000);
BENCHMARK(query<&world::Queries::layerAt>)->Name("queryLayer")->Arg(1000);

}  // namespace
}  // namespace farshore
