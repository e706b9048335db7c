#include "components/settings/save.hpp"

#include <csignal>
#include <map>
#include <random>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include "components/core/files.hpp"
#include "components/settings/layers.hpp"
#include "tests/support/files.hpp"

namespace farshore::settings {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Change change(std::string_view section, std::string_view key, std::optional<std::string> value) {
    return {findSetting(section, key), std::move(value)};
}

std::string changed(const std::string& bytes, const Change& one) {
    return withChanges(bytes, {&one, 1}, "s.cfg");
}

std::string withLod(const std::string& bytes, std::optional<std::string> value = "2") {
    return changed(bytes, change("Terrain", "lod factor", std::move(value)));
}

std::string bytesOf(const fs::path& path) {
    return core::readFile(path, 1 << 20);
}

const std::vector lodOfTwo{change("Terrain", "lod factor", "2")};
const std::string playersFile =
    "\xef\xbb\xbf# Mine\r\n[GUI]\r\nscaling factor = 1.25\r\n\r\n[terrain]\r\n\tLOD  Factor=0,5   # slow laptop\r\n"
    "distant terrain = Yes\r\n; the end";

TEST(Changes, OnlyTheValueChanges) {
    std::string expected = playersFile;
    EXPECT_EQ(withLod(playersFile), expected.replace(expected.find("0,5"), 3, "2"));
}

TEST(Changes, ALineThatMeansTheValueKeepsItsSpelling) {
    EXPECT_EQ(withLod(playersFile, "0.5"), playersFile);
    EXPECT_EQ(changed(playersFile, change("Terrain", "distant terrain", "true")), playersFile);
}

TEST(Changes, OfARepeatedKeyTheOneThatCountsChangesAndAllAreRemoved) {
    const std::string twice = "[Terrain]\nlod factor = 3\n[Game]\nlod factor = 9\n[Terrain]\nlod factor = 4\n";
    EXPECT_EQ(withLod(twice), "[Terrain]\nlod factor = 3\n[Game]\nlod factor = 9\n[Terrain]\nlod factor = 2\n");
    EXPECT_EQ(withLod(twice, std::nullopt), "[Terrain]\n[Game]\nlod factor = 9\n[Terrain]\n");
}

TEST(Changes, ARemovedKeyLeavesItsComment) {
    EXPECT_EQ(withLod("[Terrain]\r\nlod factor = 3  # Mine\r\na = 1", std::nullopt), "[Terrain]\r\n# Mine\r\na = 1");
}

TEST(Changes, ANewKeyEndsItsSectionAndANewSectionEndsTheFile) {
    EXPECT_EQ(withLod("[Terrain]\r\na = 1\r\n\r\n# Next\r\n[Game]\r\n"),
              "[Terrain]\r\na = 1\r\nlod factor = 2\r\n\r\n# Next\r\n[Game]\r\n");
    EXPECT_EQ(withLod("[Terrain] # empty"), "[Terrain] # empty\nlod factor = 2");
    EXPECT_EQ(withLod("[Game]\ra = 1\r"), "[Game]\ra = 1\r\r[Terrain]\rlod factor = 2\r");
    EXPECT_EQ(withLod(""), "[Terrain]\nlod factor = 2\n");
    EXPECT_EQ(withLod("\xef\xbb\xbf"), "\xef\xbb\xbf[Terrain]\nlod factor = 2\n");
}

TEST(Changes, ABadOrMissingValueIsMended) {
    EXPECT_EQ(withLod("[Terrain]\nlod factor = nan # why\n"), "[Terrain]\nlod factor = 2 # why\n");
    EXPECT_EQ(withLod("[Terrain]\nlod factor =\n"), "[Terrain]\nlod factor =2\n");
}

TEST(Changes, TheGamesOwnSpellingOfAKeyStays) {
    EXPECT_EQ(changed("[Water]\nshader = true\n", change("Water", "level of detail", "2")),
              "[Water]\nshader = true\nlevel of detail = 2\n");
}

TEST(Changes, QuotesAreUsedWhereTheValueNeedsThem) {
    EXPECT_EQ(changed("[Look]\nskybox = \"a#1.png\" # old\n", change("Look", "skybox", "b.png")),
              "[Look]\nskybox = b.png # old\n");
    EXPECT_EQ(changed("", change("Look", "skybox", "b#2.png")), "[Look]\nskybox = \"b#2.png\"\n");
    EXPECT_EQ(changed("", change("Look", "sun color", "#ffd080")), "[Look]\nsun color = #ffd080\n");
}

TEST(Changes, WhatCouldNotBeReadBackIsRefused) {
    EXPECT_THAT(test::errorOf([] { return withLod("", "-1"); }), HasSubstr("lod factor must be"));
    EXPECT_THAT(test::errorOf([] { return withLod("[Terrain\n"); }), HasSubstr("s.cfg:1:"));
    EXPECT_THAT(test::errorOf([] { return changed("", change("Look", "skybox", "a\n[b]")); }), HasSubstr("one line"));
}

/// Any setting, with its default or with an end of its range.
Change anyChange(std::mt19937& random) {
    const Setting& setting = schema()[random() % schema().size()];
    const Value value = setting.value({});
    if (random() % 4 == 0) return {&setting, std::nullopt};
    if (std::holds_alternative<bool>(value)) return {&setting, random() % 2 == 0 ? "true" : "false"};
    const bool isBounded = std::isfinite(setting.range.max) && random() % 2 == 0;
    return {&setting, isBounded ? fmt::format("{}", setting.range.max) : setting.text({})};
}

TEST(Changes, AnySeriesOfThemIsReadBackAndLeavesTheGamesLines) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const char* end = std::array{"\n", "\r\n", "\r"}[seed % 3];
        const std::string games = fmt::format("# Mine{0}[Game]{0}difficulty = 5 # hard{0}[Water]{0}foo = 1", end);
        std::string bytes = seed % 2 == 0 ? games : games + end;
        std::map<const Setting*, std::string> expected;
        for (int step = 0; step < 40; ++step) {
            const Change one = anyChange(random);
            bytes = changed(bytes, one);
            ASSERT_EQ(changed(bytes, one), bytes) << "a second time changes nothing";
            expected.erase(one.setting);
            if (one.value) expected[one.setting] = *one.value;
        }
        std::map<const Setting*, std::string> read;
        for (const IniEntry& entry : parseIni(bytes, "s.cfg").entries) {
            if (const Setting* setting = findSetting(entry.section, entry.key)) read[setting] = entry.value;
        }
        EXPECT_EQ(read, expected);
        EXPECT_THAT(bytes, testing::StartsWith(games));
    }
}

TEST(Save, TenSavesOfWhatWasLoadedGiveIdenticalBytes) {
    const test::TempFolder folder;
    const fs::path path = folder.write("s.cfg", playersFile);
    for (int save = 0; save < 10; ++save) {
        const Settings loaded = resolve({.user = {readIni(path)}}).settings;
        std::vector<Change> changes;
        for (const char* key : {"lod factor", "distant terrain"}) {
            changes.push_back(change("Terrain", key, findSetting("Terrain", key)->text(loaded)));
        }
        saveChanges(path, changes);
        ASSERT_EQ(bytesOf(path), playersFile);
    }
    saveChanges(path, lodOfTwo);
    EXPECT_EQ(bytesOf(path), withLod(playersFile));
}

TEST(Save, AKillLeavesTheOldFileOrTheNewOne) {
    const test::TempFolder folder;
    const std::string start = "# " + std::string(100'000, 'x') + "\n[Terrain]\nlod factor = ";
    const fs::path path = folder.write("s.cfg", start + "2");
    for (int round = 0; round < 20; ++round) {
        const pid_t saver = fork();
        ASSERT_GE(saver, 0);
        if (saver == 0) {
            for (bool isTwo = false;; isTwo = !isTwo)
                saveChanges(path, std::array{change("Terrain", "lod factor", isTwo ? "2" : "3")});
        }
        usleep(700 * round);
        kill(saver, SIGKILL);
        waitpid(saver, nullptr, 0);
        const std::string bytes = core::readFile(path, 1 << 20);
        ASSERT_TRUE(bytes == start + "2" || bytes == start + "3");
    }
}

TEST(Save, MakesTheFileAndItsFolders) {
    const test::TempFolder folder;
    saveChanges(folder.path() / "a/b/s.cfg", lodOfTwo);
    EXPECT_EQ(bytesOf(folder.path() / "a/b/s.cfg"), "[Terrain]\nlod factor = 2\n");
}

TEST(Save, ReplacesTheFileInOneStepBehindItsLinkAndKeepsItsPermissions) {
    const test::TempFolder folder;
    const fs::path real = folder.write("dotfiles/real.cfg", playersFile);
    const fs::perms permissions = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    fs::permissions(real, permissions);
    fs::create_symlink("dotfiles/real.cfg", folder.path() / "s.cfg");
    fs::create_hard_link(real, folder.path() / "opened before");

    saveChanges(folder.path() / "s.cfg", lodOfTwo);
    EXPECT_TRUE(fs::is_symlink(folder.path() / "s.cfg"));
    EXPECT_EQ(bytesOf(real), withLod(playersFile));
    EXPECT_EQ(fs::status(real).permissions(), permissions);
    EXPECT_EQ(bytesOf(folder.path() / "opened before"), playersFile);
    EXPECT_EQ(std::distance(fs::directory_iterator(real.parent_path()), {}), 1);
}

TEST(Save, RefusesTheGamesFileAndOneThatIsReadOnly) {
    const test::TempFolder folder;
    folder.write("game/openmw.cfg", "");
    const fs::path games = folder.write("game/settings.cfg", playersFile);
    fs::create_symlink(games, folder.path() / "link.cfg");
    const fs::path locked = folder.write("locked.cfg", playersFile);
    fs::permissions(locked, fs::perms::owner_read);

    const auto errorOf = [](const fs::path& path) { return test::errorOf([&] { saveChanges(path, lodOfTwo); }); };
    EXPECT_THAT(errorOf(games), HasSubstr("never written"));
    EXPECT_THAT(errorOf(folder.path() / "link.cfg"), HasSubstr("never written"));
    EXPECT_THAT(errorOf(locked), HasSubstr("locked.cfg: cannot be written: Permission denied"));
    EXPECT_EQ(bytesOf(games), playersFile);
    EXPECT_EQ(bytesOf(locked), playersFile);
}

}  // namespace
}  // namespace farshore::settings
