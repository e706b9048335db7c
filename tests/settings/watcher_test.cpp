#include "components/settings/watcher.hpp"

#include <atomic>

#include <gmock/gmock.h>

#include "tests/support/files.hpp"

namespace farshore::settings {
namespace {

TEST(Watcher, ReadersOnOtherThreadsSeeEachSaveAndThenThatTheFileHasGone) {
    const test::TempFolder folder;
    test::Warnings warnings;
    const std::filesystem::path path = folder.write("a.ini", "one");
    std::atomic<int> changes = 0;
    const Watcher watcher({path.string()}, warnings.log, [&](const Watcher::File&) { ++changes; });
    const auto waitFor = [&](const std::optional<std::string>& text) {
        const auto wait = [&] {
            while (watcher.files()->front().text != text) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        };
        const std::jthread other(wait);
        wait();
    };
    waitFor("one");
    std::filesystem::rename(folder.write("a.new", "two"), path);
    waitFor("two");
    std::filesystem::remove(path);
    waitFor(std::nullopt);
    EXPECT_EQ(changes, 2);
    EXPECT_THAT(warnings.lines, testing::ElementsAre(testing::HasSubstr("a.ini can no longer be read")));
}

}  // namespace
}  // namespace farshore::settings
