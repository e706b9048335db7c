#include "components/render/pager.hpp"

#include <atomic>
#include <future>
#include <latch>
#include <numeric>
#include <set>
#include <thread>

#include <gmock/gmock.h>
#include <sched.h>

#include "components/render/arena.hpp"
#include "tests/support/files.hpp"
#include "tests/support/property.hpp"

namespace farshore::render {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Numbers = std::vector<int>;

void drain(jobs::Queue& queue) {
    while (queue.runNext()) {
    }
}

TEST(Queue, RunsTheHighestPriorityFirstAndEqualsInOrder) {
    jobs::Queue queue(0);
    std::string order;
    const auto submit = [&](float priority, char name) { return queue.submit(priority, [&, name] { order += name; }); };
    const std::array held{submit(1, 'a'), submit(3, 'b'), submit(1, 'c'), submit(-2, 'd'), submit(2, 'e')};
    EXPECT_EQ(order, "");
    EXPECT_TRUE(queue.runNext());
    held[3]->setPriority(9);
    drain(queue);
    EXPECT_EQ(order, "bdeac");
}

TEST(Queue, LettingGoOfAJobCancelsItAndFreesWhatItHeld) {
    jobs::Queue queue(0);
    const auto runs = std::make_shared<int>(0);
    queue.submit(1, [runs] { ++*runs; }).reset();
    EXPECT_EQ(runs.use_count(), 1);
    EXPECT_FALSE(queue.runNext());
    EXPECT_EQ(*runs, 0);
}

TEST(Queue, WorkersRunEachJobOnceOffTheCallersThread) {
    std::vector<std::atomic<int>> runs(200);
    std::latch done(std::ssize(runs));
    {
        jobs::Queue queue(4);
        std::vector<std::shared_ptr<jobs::Job>> held;
        for (std::atomic<int>& count : runs) {
            held.push_back(queue.submit(0, [&, caller = std::this_thread::get_id()] {
                if (std::this_thread::get_id() != caller) ++count;
                done.count_down();
            }));
        }
        done.wait();
    }
    for (const std::atomic<int>& count : runs) EXPECT_EQ(count.load(), 1);
}

int coresOfThisThread() {
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    return CPU_COUNT(&cores);
}

TEST(Queue, WorkersTakeEveryCoreThoughAViewerHasPinnedTheFrameThread) {
    const int all = coresOfThisThread();
    std::jthread([all] {
        cpu_set_t one{};
        CPU_SET(sched_getcpu(), &one);
        ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
        EXPECT_EQ(jobs::Queue::defaultWorkers(), std::max(1, all - 1));

        std::promise<int> cores;
        jobs::Queue queue(1);
        const auto job = queue.submit(0, [&] { cores.set_value(coresOfThisThread()); });
        EXPECT_EQ(cores.get_future().get(), all);
    }).join();
}

TEST(Queue, BackgroundJobsWaitForAFreeSlotAndOthersDoNot) {
    jobs::Queue queue(0, 1);
    std::string order;
    const auto outer = queue.submit(
        3,
        [&] {
            while (queue.runNext()) continue;  // As a second worker would.
            order += "outer ";
        },
        true);
    const auto background = queue.submit(2, [&] { order += "background "; }, true);
    const auto plain = queue.submit(1, [&] { order += "plain "; });
    while (queue.runNext()) continue;
    EXPECT_EQ(order, "plain outer background ");
}

struct Page : Resource {
    Page(int pageNumber, std::size_t size) : number(pageNumber) { bytes = size; }
    void upload(Gl&) override { ADD_FAILURE() << "only the draw thread uploads"; }
    int number;
};

/// Page n is the tile (0, n, 0).
struct Builder : PageBuilder {
    std::shared_ptr<Resource> build(const core::Tile& tile) const override {
        built.push_back(tile.x);
        meanwhile();
        if (tile.x == failing) fail();
        auto page = std::make_shared<Page>(tile.x, bytes);
        page->needs = needs;
        return page;
    }
    std::size_t estimateBytes(const core::Tile&) const override { return estimate; }

    std::size_t bytes = 100;
    std::size_t estimate = 100;
    int failing = -1;
    std::function<void()> fail = [] { throw std::runtime_error("the disk is on fire"); };
    std::function<void()> meanwhile = [] {};
    Uploads needs;
    mutable Numbers built;
};

Numbers upTo(int count, int first = 0) {
    Numbers numbers(count);
    std::iota(numbers.begin(), numbers.end(), first);
    return numbers;
}

struct Rig {
    explicit Rig(std::size_t budget = SIZE_MAX) : pager(queue, warnings.log, budget) {}

    /// A view's frame, with its pages in order of urgency. Returns what it uploads.
    Numbers frame(const Numbers& wanted, std::size_t uploadBytes = SIZE_MAX, Pager::ViewId view = 0) {
        Uploads uploads;
        pager.admit(uploadBytes, uploads);
        drawable.clear();
        coming.clear();
        float priority = 1000;
        for (const int number : wanted) {
            const Pager::Answer answer = pager.want(view, builder, {0, number, 0}, {priority--, true});
            if (answer.page != nullptr) drawable.push_back(number);
            if (answer.coming) coming.push_back(number);
        }
        pager.schedule(view);
        Numbers uploaded;
        for (const auto& upload : uploads) uploaded.push_back(static_cast<const Page&>(*upload).number);
        return uploaded;
    }

    void settle(const Numbers& wanted, int frames = 4) {
        for (int i = 0; i < frames; ++i) {
            frame(wanted);
            drain(queue);
        }
    }

    test::Warnings warnings;
    Builder builder;
    jobs::Queue queue{0};
    Pager pager;
    Numbers drawable;
    Numbers coming;
};

TEST(Pager, NeverBuildsOnTheFrameThreadAndBuildsTheMostUrgentFirst) {
    Rig rig;
    rig.frame({1, 2, 3});
    rig.frame({3, 1, 2});
    EXPECT_THAT(rig.builder.built, IsEmpty());
    EXPECT_THAT(rig.coming, ElementsAre(3, 1, 2));
    drain(rig.queue);
    EXPECT_THAT(rig.builder.built, ElementsAre(3, 1, 2));
}

TEST(Pager, UploadsStopOncePastTheBudgetAndAPageIsDrawableOnlyThen) {
    Rig rig;
    rig.settle(upTo(6), 1);
    EXPECT_THAT(rig.frame(upTo(6), 250), ElementsAre(0, 1, 2));
    EXPECT_THAT(rig.drawable, ElementsAre(0, 1, 2));
    EXPECT_EQ(rig.pager.counters().uploading, 3);
    EXPECT_THAT(rig.frame(upTo(6), 200), ElementsAre(3, 4));
    EXPECT_THAT(rig.frame(upTo(6), 1), ElementsAre(5)) << "a page larger than the budget must still get through";
    EXPECT_EQ(rig.pager.counters().gpuBytes, 600);
}

TEST(Pager, NeedsAreUploadedFirstAndOnceAndCountAgainstBothBudgets) {
    Rig rig;
    const auto model = std::make_shared<Page>(20, 300);
    model->needs = {std::make_shared<Page>(30, 500)};
    rig.builder.needs = {model, model->needs.front()};
    rig.settle({0, 1}, 1);
    EXPECT_THAT(rig.frame({0, 1}, 400), ElementsAre(30));
    EXPECT_THAT(rig.drawable, IsEmpty());
    EXPECT_THAT(rig.frame({0, 1}, 1000), ElementsAre(20, 0, 1));
    EXPECT_EQ(rig.pager.counters().bytes, 500 + 300 + 2 * 100);
}

TEST(Pager, ANeedCountsUntilItIsGoneAndAPageThatDoesNotFitKeepsIt) {
    Rig rig(390);
    rig.builder.needs = {std::make_shared<Page>(20, 300)};
    rig.builder.estimate = 1;
    rig.settle({0});
    const std::weak_ptr need = std::exchange(rig.builder.needs, {}).front();
    EXPECT_THAT(rig.drawable, IsEmpty());
    EXPECT_FALSE(need.expired()) << "the page would then fit, be built, and be dropped, for ever";
    rig.pager.recountNeeds();
    rig.frame({});
    EXPECT_EQ(rig.pager.counters().bytes, 300);
    rig.pager.recountNeeds();
    rig.frame({});
    EXPECT_EQ(rig.pager.counters().bytes, 0);
}

TEST(Pager, APageThatIsNoLongerWantedIsNeitherBuiltNorUploaded) {
    Rig rig;
    rig.frame({0, 1, 2});
    rig.queue.runNext();
    rig.frame({2}, 0);
    drain(rig.queue);
    EXPECT_THAT(rig.builder.built, ElementsAre(0, 2));
    EXPECT_THAT(rig.frame({2}), ElementsAre(2));
}

TEST(Pager, KeepsAnUnwantedPageForAWhileAndThenFreesIt) {
    Rig rig;
    rig.settle({0});
    rig.settle({}, 60);
    rig.frame({0});
    EXPECT_THAT(rig.drawable, ElementsAre(0));
    rig.settle({}, 1000);
    EXPECT_EQ(rig.pager.counters().bytes, 0);
}

TEST(Pager, BorrowingNeverStartsABuild) {
    Rig rig;
    rig.settle({0});
    EXPECT_NE(rig.pager.borrow(0, rig.builder, {0, 0, 0}, {}), nullptr);
    EXPECT_EQ(rig.pager.borrow(0, rig.builder, {0, 1, 0}, {}), nullptr);
    rig.pager.schedule(0);
    EXPECT_FALSE(rig.queue.runNext());
}

TEST(Pager, KeepsTheMostUrgentWithinTheMemoryBudgetWithNoRebuildLoop) {
    for (const std::size_t estimate : {1, 100, 400}) {
        SCOPED_TRACE(estimate);
        Rig rig(1050);
        rig.builder.estimate = estimate;
        for (int i = 0; i < 50; ++i) {
            rig.settle(upTo(30), 1);
            ASSERT_LE(rig.pager.counters().bytes, 1050);
        }
        EXPECT_EQ(rig.drawable, upTo(estimate == 400 ? 7 : 10)) << "the next one's estimate must fit";
        EXPECT_THAT(rig.coming, IsEmpty());
        EXPECT_EQ(rig.builder.built, upTo(static_cast<int>(rig.builder.built.size()))) << "each is built once";
    }
}

TEST(Pager, UnwantedPagesMakeRoomTheOldestFirst) {
    Rig rig(300);
    for (const int number : {0, 1, 2, 3}) rig.settle({number});
    rig.frame({0, 1, 2, 3});
    EXPECT_THAT(rig.drawable, ElementsAre(1, 2, 3));
}

TEST(Pager, TrimmingDropsTheOldestUnwantedPagesAndNoWantedOne) {
    Rig rig;
    for (const int number : {0, 1, 2, 3}) rig.settle({number});
    rig.pager.trim(rig.builder, 200);
    rig.frame({0, 1, 2, 3});
    EXPECT_THAT(rig.drawable, ElementsAre(2, 3));
    rig.pager.trim(rig.builder, 0);
    rig.frame({0, 1, 2, 3});
    EXPECT_THAT(rig.drawable, ElementsAre(2, 3));
}

TEST(Pager, TwoViewsNeverEvictEachOther) {
    for (const auto& [budget, each] : {std::pair(100'000, 10), {1000, 5}}) {
        Rig rig(budget);
        for (int i = 0; i < 1000; ++i) {
            const int view = i % 400 == 0 ? 1 : 0;  // One of them draws seldom.
            rig.frame(upTo(10, 100 * view), SIZE_MAX, view);
            drain(rig.queue);
            if (i > 1) {
                ASSERT_EQ(rig.drawable, upTo(each, 100 * view)) << "frame " << i;
            }
        }
        EXPECT_EQ(std::set(rig.builder.built.begin(), rig.builder.built.end()).size(), rig.builder.built.size());
    }
}

TEST(Pager, TwoAskersGiveOneBuildWhichOutlivesTheFirst) {
    Rig rig;
    rig.frame({7}, SIZE_MAX, 0);
    rig.frame({7}, SIZE_MAX, 1);
    rig.frame({}, SIZE_MAX, 0);
    drain(rig.queue);
    EXPECT_THAT(rig.frame({7}, SIZE_MAX, 1), ElementsAre(7));
    rig.settle({7});
    EXPECT_THAT(rig.builder.built, ElementsAre(7));
}

TEST(Pager, RefreshingKeepsTheOldPageUntilTheNewOneIsUploaded) {
    Rig rig;
    rig.settle({0, 1});
    rig.builder.bytes = 150;
    rig.pager.refresh([](const render::PageBuilder&, const core::Tile& tile) { return tile.x == 1; });
    rig.settle({0, 1}, 1);
    rig.frame({0, 1}, 0);
    EXPECT_THAT(rig.drawable, ElementsAre(0, 1));
    EXPECT_THAT(rig.coming, ElementsAre(1));
    EXPECT_EQ(rig.pager.borrow(0, rig.builder, {0, 1, 0}, {})->bytes, 100);
    EXPECT_THAT(rig.frame({0, 1}), ElementsAre(1));
    EXPECT_EQ(rig.pager.borrow(0, rig.builder, {0, 1, 0}, {})->bytes, 150);
}

TEST(Pager, APageThatChangesDuringEveryBuildStillShowsAndEndsUpToDate) {
    Rig rig;
    rig.builder.meanwhile = [&] { rig.pager.refresh([](const PageBuilder&, const core::Tile&) { return true; }); };
    rig.settle({0}, 18);  // A page one cell wide rests for 8 rounds.
    EXPECT_THAT(rig.drawable, ElementsAre(0));
    EXPECT_THAT(rig.coming, ElementsAre(0));
    EXPECT_EQ(rig.builder.built.size(), 4);
    rig.builder.meanwhile = [] {};
    rig.settle({0}, 20);
    EXPECT_THAT(rig.coming, IsEmpty());
    EXPECT_EQ(rig.builder.built.size(), 5);
}

TEST(Pager, SmallPagesAreBuiltLastAndRebuiltFirst) {
    Rig rig;
    const auto frame = [&] {
        Uploads uploads;
        rig.pager.admit(SIZE_MAX, uploads);
        for (const int level : {0, 1, 2}) rig.pager.want(0, rig.builder, {level, level, 0}, {1.0F * level, true});
        rig.pager.schedule(0);
        drain(rig.queue);
    };
    frame();
    frame();
    rig.pager.refresh([](const PageBuilder&, const core::Tile&) { return true; });
    frame();
    EXPECT_THAT(rig.builder.built, ElementsAre(2, 1, 0, 0, 1, 2));
}

TEST(Pager, OneFailureAmong500CostsOneLogLineAndTheQueueDrainsWithinBudget) {
    Rig rig;
    rig.builder.failing = 123;
    for (int i = 0; i < 60; ++i) {
        ASSERT_LE(rig.frame(upTo(500), 1000).size(), 10);
        drain(rig.queue);
    }
    EXPECT_THAT(rig.warnings.lines, ElementsAre(HasSubstr("the disk is on fire")));
    EXPECT_EQ(rig.builder.built, upTo(500));
    EXPECT_EQ(rig.drawable.size(), 499);
    EXPECT_THAT(rig.coming, IsEmpty());
    EXPECT_EQ(rig.pager.counters().building + rig.pager.counters().uploading, 0);
}

TEST(Pager, ASourceMayThrowAnything) {
    Rig rig;
    rig.builder.failing = 0;
    rig.builder.fail = [] { throw Numbers(); };
    rig.settle({0, 1});
    EXPECT_THAT(rig.drawable, ElementsAre(1));
    EXPECT_EQ(rig.warnings.lines.size(), 1);
}

RC_GTEST_PROP(Arena, GivesTheLowestFreeRangeThatFits, ()) {
    Arena arena;
    std::string map(1000, '.');
    std::vector<std::pair<Arena::Range, int>> held;
    for (int step = 0; step < 60; ++step) {
        if (held.empty() || test::pick(0, 4) < 3) {
            const int length = test::pick(1, 12);
            const int alignment = test::pick(1, 4);
            held.emplace_back(arena.allocate(length, alignment), length);
            std::size_t lowest = 0;
            while (map.substr(lowest, length) != std::string(length, '.')) lowest += alignment;
            RC_ASSERT(*held.back().first == lowest);
            map.replace(*held.back().first, length, length, '#');
        } else {
            const auto freed = held.begin() + test::pick(0, static_cast<int>(held.size()) - 1);
            map.replace(*freed->first, freed->second, freed->second, '.');
            held.erase(freed);
        }
    }
    held.clear();
    RC_ASSERT(*arena.allocate(map.size()) == 0U);
}

}  // namespace
}  // namespace farshore::render
