#include <csignal>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "components/core/files.hpp"
#include "components/core/image.hpp"
#include "components/core/noise.hpp"
#include "components/core/writing.hpp"
#include "tests/support/files.hpp"

namespace farshore::core {
namespace {

using testing::HasSubstr;

TEST(Image, TheLastMipmapIsTheMeanColour) {
    Image image(4, 2, {200, 0, 40, 255});
    for (int x = 0; x < 4; ++x) image.at(x, 0) = {100, 50, 0, 55};
    const Mipmaps levels = mipmapped(image);
    ASSERT_EQ(levels.size(), 3);
    EXPECT_EQ(levels.back().at(0, 0), (Rgba{150, 25, 20, 155}));
}

TEST(Image, ResizingBlendsAcrossTheRepeat) {
    Image image(2, 1, {0, 0, 0, 0});
    image.at(1, 0) = {200, 0, 0, 0};
    const Image wide = resized(image, 4, 1);
    EXPECT_EQ(wide.at(0, 0).r, 50);
    EXPECT_EQ(wide.at(2, 0).r, 150);
}

TEST(Noise, RepeatsWithItsPeriod) {
    EXPECT_NE(noise(0.25, 1.5, 7, 4), 0);
    EXPECT_FLOAT_EQ(fractalNoise(0.25, 1.5, 7, 3, 4), fractalNoise(-3.75, 5.5, 7, 3, 4));
}

TEST(Log, SaysEachThingOnce) {
    test::Warnings warnings;
    for (const char* message : {"a", "b", "a"}) warnings.log.warn(message);
    EXPECT_THAT(warnings.lines, testing::ElementsAre("a", "b"));
}

TEST(Files, AnErrorNamesTheFileAndTheCause) {
    const test::TempFolder folder;
    const auto file = folder.write("five", "12345");
    EXPECT_EQ(readFile(file, 5), "12345");
    EXPECT_THAT(test::errorOf([&] { return readFile(file, 4); }), HasSubstr("five: has 5 bytes; the limit is 4"));
    EXPECT_THAT(test::errorOf([&] { return readFile(folder.path() / "none", 4); }),
                HasSubstr("none: cannot be read: No such file"));
}

/// Or the next try would be told that it exists.
TEST(Files, ANewFileThatRunsOutOfRoomIsNotLeftBehind) {
    const test::TempFolder folder;
    const auto writeTooMuch = [&] {
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit room{4, 4};
        setrlimit(RLIMIT_FSIZE, &room);
        try {
            writeFile(folder.path() / "five", "12345", {IfExists::Refuse});
        } catch (const std::system_error& error) {
            std::_Exit(error.code().value());
        }
    };
    EXPECT_EXIT(writeTooMuch(), testing::ExitedWithCode(EFBIG), "");
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace farshore::core
