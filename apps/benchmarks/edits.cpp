#include <set>
#include <utility>

#include <benchmark/benchmark.h>
#include <osg/Camera>

#include "components/core/random.hpp"
#include "components/scene/scene.hpp"
#include "components/sources/open.hpp"
#include "components/terrain/quadtree.hpp"
#include "components/world/editableworld.hpp"
#include "components/world/onmap.hpp"

namespace farshore {
namespace {

/// The demo world, with a player who looks at a spot 10 m to the north.
struct Site {
    [[nodiscard]] world::GroundEdit dab() { return {world::GroundEdit::Kind::Raise, spot, 10, rise = -rise}; }

    sources::OpenedWorld opened = sources::openWorld("demo", {}, {});
    const settings::Settings& settings = opened.settings.settings;
    std::shared_ptr<world::EditableWorld> ground = std::make_shared<world::EditableWorld>(opened.source);
    osg::Vec2d spot = world::onMap(ground->info().start.value().target);
    osg::Vec3d eye{spot - osg::Vec2d(0, 10), ground->heightAt(spot - osg::Vec2d(0, 10)) + 2};
    osg::Matrixd view = osg::Matrixd::lookAt(eye, {spot, ground->heightAt(spot)}, {0, 0, 1});
    osg::Matrixd lens = osg::Matrixd::perspective(settings.camera.fieldOfView, 16.0 / 9, 1, 2);
    double rise = 1;
};

/// A scene's paging in one frame, with or without an edit 20 m across before it. Uploads are not in it.
void editFrame(benchmark::State& state) {
    Site site;
    const osg::ref_ptr scene = new Scene(site.ground, site.settings);
    const osg::ref_ptr camera = new osg::Camera;
    camera->setViewport(0, 0, 1920, 1080);
    camera->setViewMatrix(site.view);
    camera->setProjectionMatrix(site.lens);
    for (auto _ : state) {
        state.PauseTiming();
        scene->load(*camera);
        state.ResumeTiming();
        if (state.range(0) != 0) site.ground->apply(site.dab());
        scene->load(*camera, Reach::InView, [](std::size_t, std::size_t) { return false; });
    }
}
BENCHMARK(editFrame)->ArgName("edit")->Arg(0)->Arg(1)->Iterations(20)->Unit(benchmark::kMicrosecond);

/// One worker's time for the ground chunks that show an edit 20 m across.
void editRebuild(benchmark::State& state) {
    Site site;
    const world::WorldInfo& world = site.ground->info();
    const terrain::ChunkBuilder builder(*site.ground, site.settings, false);
    jobs::Queue queue(0);
    render::Pager pager(queue, {}, SIZE_MAX);
    const double far = site.settings.camera.viewingDistance;
    const render::Viewpoint viewpoint(site.view, site.lens, 1920, 1080, site.settings.camera.nearClip, far);
    const terrain::Survey survey{
        world,
        site.settings.terrain,
        viewpoint,
        far,
        terrain::activeGrid(site.eye, world.cellSize),
        site.eye,
        [&](const core::Tile& tile, render::Urgency urgency) { return pager.want(0, builder, tile, urgency); }};
    const core::Rect edited = core::Rect{site.spot, site.spot}.grown(12);
    std::set<core::Tile> tiles;
    do {
        render::Uploads uploads;
        pager.admit(SIZE_MAX, uploads);
        tiles.clear();
        for (const terrain::Leaf& leaf : terrain::select(survey).leaves) {
            if (leaf.tile.area(world.cellSize).overlaps(edited)) tiles.insert(leaf.tile);
        }
        pager.schedule(0);
    } while (queue.runNext());

    site.ground->apply(site.dab());
    state.counters["chunks"] = static_cast<double>(tiles.size());
    for (auto _ : state) {
        for (const core::Tile& tile : tiles) benchmark::DoNotOptimize(builder.build(tile));
    }
}
BENCHMARK(editRebuild)->Unit(benchmark::kMillisecond);

/// Heights of one cell and of the whole world, under this many edits 20 m across that lie all over it.
void editedRead(benchmark::State& state) {
    Site site;
    const world::WorldInfo& world = site.ground->info();
    core::Random random(1);
    for (int i = 0; i < state.range(0); ++i) {
        world::GroundEdit edit = site.dab();
        edit.centre = world.area.min + osg::componentMultiply(world.area.size(), {random.unit(), random.unit()});
        site.ground->apply(edit);
    }
    const core::Grid grid = state.range(1) == 0 ? core::Grid{site.spot, world.cellSize / 64, 65}
                                                : core::Grid{world.area.min, world.area.size().x() / 64, 65};
    for (auto _ : state) benchmark::DoNotOptimize(site.ground->readHeights(grid));
}
BENCHMARK(editedRead)->ArgNames({"edits", "world"})->ArgsProduct({{0, 100000}, {0, 1}})->Unit(benchmark::kMicrosecond);

/// A scene with many copies of one of the world's objects placed all over it.
struct Crowd {
    explicit Crowd(std::int64_t count) {
        const core::Rect& area = site.ground->info().area;
        world::Object object = site.ground->readObjects({core::Rect{site.spot, site.spot}.grown(200)}).value().at(0);
        for (object.id = 1; std::cmp_less_equal(object.id, count); ++object.id) {
            const osg::Vec2d place = area.min + osg::componentMultiply(area.size(), {random.unit(), random.unit()});
            object.position = {place, site.ground->heightAt(place)};
            scene->place(objects.emplace_back(object));
        }
    }

    void moveOne() {
        world::Object& object = objects[next++ % objects.size()];
        object.position += osg::Vec3d(random.between(-2, 2), random.between(-2, 2), 0);
        scene->place(object);
    }

    Site site;
    osg::ref_ptr<Scene> scene = new Scene(site.ground, site.settings);
    core::Random random{1};
    std::vector<world::Object> objects;
    std::size_t next = 0;
};

void moveObject(benchmark::State& state) {
    Crowd crowd(state.range(0));
    for (auto _ : state) crowd.moveOne();
}
BENCHMARK(moveObject)->ArgName("placed")->Arg(1)->Arg(100000)->Unit(benchmark::kMicrosecond);

/// The segment is 1 km long, and meets the ground at the spot.
void moveObjectAndPick(benchmark::State& state) {
    Crowd crowd(state.range(0));
    const osg::Vec3d end = osg::Vec3d(0, 0, -1000) * osg::Matrixd::inverse(crowd.site.view);
    benchmark::DoNotOptimize(crowd.scene->pick(crowd.site.eye, end));  // It reads the models.
    for (auto _ : state) {
        crowd.moveOne();
        benchmark::DoNotOptimize(crowd.scene->pick(crowd.site.eye, end));
    }
}
BENCHMARK(moveObjectAndPick)->ArgName("placed")->Arg(1)->Arg(100000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace farshore
