#include <latch>
#include <thread>

#include <gmock/gmock.h>
#include <malloc.h>

#include "components/jobs/watchdog.hpp"
#include "components/sources/open.hpp"
#include "components/terrain/chunk.hpp"
#include "components/terrain/detail.hpp"
#include "tests/paging/world.hpp"
#include "tests/support/files.hpp"

namespace farshore::terrain {
namespace {

using core::Tile;

/// Chunks of every size round the demo's opening view, from a source that has read nothing yet.
std::vector<std::shared_ptr<Chunk>> demoChunks(int workers) {
    const sources::OpenedWorld demo = sources::openWorld("demo", {}, {});
    const ChunkBuilder builder(*demo.source, demo.settings.settings, false);
    const osg::Vec3d target = demo.source->info().start.value().target / demo.source->info().cellSize;
    std::vector<std::shared_ptr<Chunk>> chunks(16);
    std::latch done(std::ssize(chunks));
    jobs::Queue queue(workers);
    std::vector<std::shared_ptr<jobs::Job>> held;
    for (int i = 0; i < std::ssize(chunks); ++i) {
        held.push_back(queue.submit(0, [&, i] {
            const Tile tile = Tile::under({target.x() + i % 2, target.y()}, finestLevel + i / 2);
            chunks[i] = std::static_pointer_cast<Chunk>(builder.build(tile));
            done.count_down();
        }));
    }
    done.wait();
    return chunks;
}

std::string bytesOf(const Chunk& chunk) {
    std::string bytes;
    const auto add = [&](const auto& values) {
        bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof values.front());
    };
    add(chunk.mesh.heights);
    add(chunk.mesh.errors);
    add(chunk.maps().palette);
    std::vector<core::Mipmaps> maps = chunk.maps().weights;
    maps.insert(maps.end(), {chunk.maps().surface, chunk.maps().color, chunk.maps().canopy});
    for (const core::Mipmaps& map : maps) {
        for (const core::Image& image : map) add(image.pixels);
    }
    return bytes;
}

TEST(Chunks, AreTheSameWithOneWorkerAndWithEight) {
    const auto alone = demoChunks(1);
    const auto together = demoChunks(8);
    for (std::size_t i = 0; i < alone.size(); ++i) EXPECT_TRUE(bytesOf(*alone[i]) == bytesOf(*together[i])) << i;
}

/// Real chunks, paged as a scene pages them, with no GL.
struct Rig {
    Rig(const world::WorldSource& source, int workers, std::size_t budget = SIZE_MAX)
        : builder(source, {}, false), queue(workers), pager(queue, warnings.log, budget) {}

    /// Wants a row of the smallest chunks, and returns how many can be drawn.
    int frame(int first, int count) {
        render::Uploads uploads;
        pager.admit(SIZE_MAX, uploads);
        int drawable = 0;
        for (int x = first; x < first + count; ++x) {
            drawable += pager.want(0, builder, {finestLevel, x, 0}, {1, true}).page != nullptr;
        }
        pager.schedule(0);
        std::this_thread::yield();
        return drawable;
    }

    test::Warnings warnings;
    ChunkBuilder builder;
    jobs::Queue queue;
    render::Pager pager;
};

TEST(Threads, AStalledReadHoldsUpOnlyItsOwnChunk) {
    std::latch gate(1);
    test::MadeWorld source;
    source.height = [&](const osg::Vec2d& point) { return point.x() < -100 ? gate.wait() : void(), 0.0F; };
    Rig rig(source, 2);
    const auto stalled = rig.queue.submit(9, [&] { static_cast<void>(rig.builder.build({finestLevel, -99, 0})); });
    while (rig.frame(0, 8) < 8) continue;
    EXPECT_THAT(rig.warnings.lines, testing::IsEmpty());
    gate.count_down();
}

TEST(Threads, WorkThatStallsGetsOneWarningWhileItIsStalled) {
    std::vector<std::string> said;
    std::latch warned(1);
    {
        const core::Log log([&](const std::string& message) { said.push_back(message), warned.count_down(); });
        jobs::Watchdog watchdog(log, std::chrono::milliseconds(20));
        const auto stall = [&] { watchdog.run([&] { warned.wait(); }); };
        const std::jthread other(stall);
        stall();
    }
    EXPECT_THAT(said, testing::ElementsAre(testing::HasSubstr("loading for 0.02 s")));
}

TEST(Memory, AfterAHundredLapsIsWithinATwentiethOfTheThirds) {
    constexpr int stops = 8;
    constexpr int inView = 3;
    const test::MadeWorld source;
    const std::size_t chunkBytes = ChunkBuilder(source, {}, false).estimateBytes({finestLevel, 0, 0});
    const auto inUse = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const double before = inUse();
    Rig rig(source, 0, (inView + 1) * chunkBytes);
    double third = 0;
    for (int lap = 1; lap <= 100; ++lap) {
        for (int stop = 0; stop < stops; ++stop) {
            while (rig.frame(stop * inView, inView) < inView) rig.queue.runNext();
        }
        if (lap == 3) third = inUse() - before;
    }
    EXPECT_GT(rig.pager.counters().builds, 100U * inView) << "every lap evicts and builds";
    EXPECT_NEAR(inUse() - before, third, third / 20);
}

}  // namespace
}  // namespace farshore::terrain
