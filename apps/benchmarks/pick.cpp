#include "components/world/pick.hpp"

#include <cmath>
#include <cstdlib>

#include <benchmark/benchmark.h>

#include "components/core/random.hpp"
#include "components/sources/open.hpp"

namespace farshore {
namespace {

/// The demo, or the world that FARSHORE_WORLD names.
const world::WorldSource& source() {
    const char* path = std::getenv("FARSHORE_WORLD");
    static const sources::OpenedWorld opened = sources::openWorld(path != nullptr ? path : "demo", {}, {});
    return *opened.source;
}

/// Segments of 100 km in all directions, from eyes within 1.5 km of the middle. Each is cast once untimed, which reads
/// models and builds indices.
template <class EyeHeight>
void timePicks(benchmark::State& state, EyeHeight eyeHeight, float leastRise, float mostRise) {
    const world::WorldInfo& info = source().info();
    const world::ObjectEditTree edits;
    core::Random random(1);
    std::vector<std::pair<osg::Vec3d, osg::Vec3d>> segments(64);
    double hits = 0;
    for (auto& [start, end] : segments) {
        const osg::Vec2d offset{random.between(-1500, 1500), random.between(-1500, 1500)};
        const osg::Vec2d place = info.area.centre() + offset * info.unitsPerMetre;
        const float heading = random.between(0, 2 * osg::PIf);
        const osg::Vec3d way(std::sin(heading), std::cos(heading), random.between(leastRise, mostRise));
        start = {place, eyeHeight(place)};
        end = start + way * (1e5 * info.unitsPerMetre / way.length());
        hits += world::pick(source(), edits, start, end).has_value();
    }
    while (state.KeepRunningBatch(std::ssize(segments))) {
        for (const auto& [start, end] : segments) benchmark::DoNotOptimize(world::pick(source(), edits, start, end));
    }
    state.counters["share_hit"] = hits / static_cast<double>(segments.size());
}

/// From 3 to 30 degrees down. The argument is the eye's metres above the ground.
void pickClick(benchmark::State& state) {
    const double above = static_cast<double>(state.range(0)) * source().info().unitsPerMetre;
    const auto eyeHeight = [&](const osg::Vec2d& place) { return source().heightAt(place) + above; };
    timePicks(state, eyeHeight, -0.58F, -0.05F);
}
BENCHMARK(pickClick)->Arg(2)->Arg(30)->Arg(200)->Unit(benchmark::kMillisecond);

/// Level, and 100 m over the highest ground: the dearest way to meet nothing.
void pickSky(benchmark::State& state) {
    const world::WorldInfo& info = source().info();
    const auto eyeHeight = [&](const osg::Vec2d&) { return info.highest + 100 * info.unitsPerMetre; };
    timePicks(state, eyeHeight, 0, 0);
}
BENCHMARK(pickSky)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace farshore
