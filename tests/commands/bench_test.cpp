#include <csignal>

#include <gmock/gmock.h>

#include "apps/farshore/bench/apart.hpp"
#include "apps/farshore/bench/measures.hpp"
#include "apps/farshore/bench/similarity.hpp"

namespace farshore::app {
namespace {

TEST(WorstFrames, OneHitchCountsOnce) {
    std::vector<double> frameMs(200, 5);
    frameMs[50] = 80;
    frameMs[51] = 90;
    frameMs[52] = 70;
    frameMs[120] = 30;
    frameMs[199] = 20;
    EXPECT_THAT(worstFrames(frameMs, 3), testing::ElementsAre(51, 120, 199));
    EXPECT_THAT(worstFrames(std::array{1.0, 2.0}, 4), testing::ElementsAre(1, 0));
}

TEST(Similarity, FlatPicturesDifferByTheLuminanceTermAlone) {
    const double c1 = 2.55 * 2.55;
    EXPECT_NEAR(compare({7, 3, {100, 100, 100}}, {7, 3, {50, 50, 50}}).error,
                1 - (2 * 100 * 50 + c1) / (100 * 100 + 50 * 50 + c1), 1e-9);
}

TEST(Similarity, TheMapIsBlackBeyondTheWindowRoundAChange) {
    const core::Image grey(40, 20, {100, 100, 100});
    core::Image spotted = grey;
    spotted.at(30, 6) = {};
    const Difference difference = compare(grey, spotted);
    EXPECT_EQ(difference.map.at(30, 6).r, 255);
    EXPECT_EQ(difference.map.at(24, 6).r, 0);
    EXPECT_EQ(difference.map.at(30, 12).r, 0);
    EXPECT_NEAR(compare(spotted, spotted).error, 0, 1e-9);
}

TEST(Apart, AJobLeavesThisProcessAsItWasAndReturnsItsResult) {
    int touched = 0;
    const Apart job([&touched] { return Report{{"touched", ++touched}}; });
    EXPECT_EQ(job.result().at("touched"), 1);
    EXPECT_EQ(touched, 0);
}

TEST(Apart, AJobThatThrowsOrDiesIsAnError) {
    using testing::HasSubstr;
    using testing::ThrowsMessage;
    EXPECT_THAT([] { const Apart job([]() -> Report { throw std::logic_error("no world"); }); },
                ThrowsMessage<std::runtime_error>(HasSubstr("no world")));
    EXPECT_THAT([] { const Apart job([]() -> Report { return std::raise(SIGKILL); }); },
                ThrowsMessage<std::runtime_error>(HasSubstr("ended early")));
}

}  // namespace
}  // namespace farshore::app
