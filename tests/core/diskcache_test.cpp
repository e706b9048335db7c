#include "components/core/diskcache.hpp"

#include <csignal>
#include <functional>
#include <future>
#include <map>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "components/core/cachefolder.hpp"
#include "components/core/files.hpp"
#include "components/core/random.hpp"
#include "tests/support/files.hpp"
#include "tests/support/property.hpp"

namespace farshore::core {
namespace {

namespace fs = std::filesystem;
using namespace std::literals;
using Bytes = std::vector<std::byte>;

constexpr std::uint64_t block = 4096;

DiskCache::Key keyOf(int number) {
    return ContentHash().add(number).key();
}

/// They do not compress, and by default their entry takes one block.
Bytes noise(int seed, std::size_t size = 4000) {
    Random random(seed);
    Bytes bytes(size);
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random.bits());
    return bytes;
}

/// Runs checks in another process, whose failures fail the test.
class Process {
public:
    explicit Process(const std::function<void()>& checks) {
        std::fflush(nullptr);
        id_ = fork();
        if (id_ != 0) return;
        EXPECT_NO_THROW(checks());
        std::fflush(nullptr);
        _exit(testing::Test::HasFailure() ? 1 : 0);
    }
    ~Process() {
        int status = -1;
        if (id_ > 0) waitpid(id_, &status, 0);
        EXPECT_EQ(status, 0);
    }

private:
    pid_t id_;
};

void inAnotherProcess(const std::function<void()>& checks) {
    const Process process(checks);
}

class Cache : public testing::Test {
protected:
    [[nodiscard]] std::vector<fs::path> files() const { return {fs::directory_iterator(folder), {}}; }

    [[nodiscard]] std::uint64_t bytesOnDisk() const {
        std::uint64_t sum = 0;
        for (const fs::path& file : files()) sum += fs::file_size(file);
        return sum;
    }

    void fill(int first, int count) {
        for (int number = first; number < first + count; ++number) cache.write(keyOf(number), noise(number));
    }

    fs::path plant(const std::string& name, std::chrono::seconds age) {
        fs::path file = temp.write(folder / name, "not an entry");
        fs::last_write_time(file, fs::file_time_type::clock::now() - age);
        return file;
    }

    /// Writes enough to sweep many times, and reads what the other worker, 0 or 1, writes.
    void churn(int worker) {
        for (int number = 0; number < 200; ++number) {
            fill(worker * 1000 + number, 1);
            const int other = (1 - worker) * 1000 + number;
            if (const auto bytes = cache.read(keyOf(other))) {
                EXPECT_EQ(*bytes, noise(other));
            }
        }
    }

    void expectOneWarning(const std::string& cause) const {
        EXPECT_THAT(warnings.lines, testing::ElementsAre(testing::AllOf(testing::StartsWith(folder.string()),
                                                                        testing::EndsWith(cause))));
    }

    const std::string hex = std::string(32, 'a');
    const std::uint64_t maxBytes = 32 * block;
    test::TempFolder temp;
    fs::path folder = temp.path() / "cache/farshore";
    test::Warnings warnings;
    DiskCache cache{folder, maxBytes, warnings.log};
};

TEST(ContentHash, IsXxh3) {
    // The reference implementation's digests of nothing and of "abc".
    EXPECT_EQ(ContentHash().key(), (ContentHash::Key{0x99aa06d3014798d8, 0x6001c324468d497f}));
    EXPECT_EQ(ContentHash().add('a').addBytes(std::as_bytes(std::span("bc"sv))).key(),
              (ContentHash::Key{0x06b05ab6733a6185, 0x78af5f94892f3950}));
}

TEST(ContentHash, FollowsContentOrderAndLengths) {
    const std::vector<float> values{1, 2};
    EXPECT_EQ(ContentHash().add(values).key(), ContentHash().add(std::span(values)).key());
    EXPECT_EQ(ContentHash().add("ab"s).key(), ContentHash().add("ab"sv).key());
    EXPECT_NE(ContentHash().add(1).add(2).key(), ContentHash().add(2).add(1).key());
    EXPECT_NE(ContentHash().add("ab"s).add("c"s).key(), ContentHash().add("a"s).add("bc"s).key());
}

TEST_F(Cache, TouchesNoDiskUntilAWrite) {
    EXPECT_FALSE(cache.read(keyOf(1)));
    EXPECT_TRUE(fs::is_empty(temp.path()));
}

TEST_F(Cache, GivesALaterRunWhatWasLastWritten) {
    fill(0, 3);
    cache.write(keyOf(1), noise(7));
    cache.write(keyOf(2), {});
    const DiskCache later(folder, maxBytes);
    EXPECT_EQ(later.read(keyOf(0)), noise(0));
    EXPECT_EQ(later.read(keyOf(1)), noise(7));
    EXPECT_EQ(later.read(keyOf(2)), Bytes());
    EXPECT_FALSE(later.read(keyOf(3)));
    EXPECT_EQ(files().size(), 3U);
}

TEST_F(Cache, Compresses) {
    const Bytes zeros(10 * maxBytes);
    cache.write(keyOf(1), zeros);
    EXPECT_EQ(cache.read(keyOf(1)), zeros);
    EXPECT_LT(bytesOnDisk(), block);
}

TEST_F(Cache, EveryTruncationAndFlippedBitIsAMissThatAWriteMends) {
    cache.write(keyOf(1), noise(1, 20));
    const fs::path file = files().at(0);
    const std::string whole = readFile(file, block);
    const auto missesWith = [&](const std::string& bytes) {
        fs::remove(file);
        temp.write(file, bytes);
        return !cache.read(keyOf(1));
    };
    EXPECT_FALSE(missesWith(whole));
    for (std::size_t size = 0; size < whole.size(); ++size) EXPECT_TRUE(missesWith(whole.substr(0, size))) << size;
    for (std::size_t bit = 0; bit < whole.size() * 8; ++bit) {
        std::string damaged = whole;
        damaged[bit / 8] ^= static_cast<char>(1 << bit % 8);
        EXPECT_TRUE(missesWith(damaged)) << bit;
    }
    EXPECT_TRUE(missesWith(whole + '\0'));
    EXPECT_TRUE(missesWith(std::string(whole.size(), 'x')));
    fill(1, 1);
    EXPECT_EQ(cache.read(keyOf(1)), noise(1));
}

TEST_F(Cache, AnotherKeysFileOrAFolderIsAMiss) {
    fill(0, 2);
    const std::vector<fs::path> both = files();
    fs::rename(both[0], both[1]);
    fs::create_directory(both[0]);
    EXPECT_FALSE(cache.read(keyOf(0)));
    EXPECT_FALSE(cache.read(keyOf(1)));
    fill(0, 2);
    EXPECT_EQ(files().size(), 2U);
}

TEST_F(Cache, StaysInItsBudgetAndKeepsWhatIsUsed) {
    for (int number = 0; number < 100; ++number) {
        fill(number, 1);
        ASSERT_LE(bytesOnDisk(), maxBytes);
        ASSERT_TRUE(cache.read(keyOf(0)));
    }
    for (int number = 1; number < 68; ++number) EXPECT_FALSE(cache.read(keyOf(number))) << number;
    for (int number = 80; number < 100; ++number) EXPECT_TRUE(cache.read(keyOf(number))) << number;
}

TEST_F(Cache, ShortRunsAndTinyEntriesStayInTheBudget) {
    for (int number = 0; number < 100; ++number) DiskCache(folder, maxBytes).write(keyOf(number), {});
    EXPECT_LE(files().size(), maxBytes / block);
}

TEST_F(Cache, ARunThatOnlyReadsKeepsToALowerBudget) {
    fill(0, 20);
    EXPECT_TRUE(DiskCache(folder, 20 * block).read(keyOf(1)));
    EXPECT_EQ(files().size(), 20U);
    EXPECT_TRUE(DiskCache(folder, 4 * block).read(keyOf(0)));
    EXPECT_EQ(files().size(), 4U);
    EXPECT_TRUE(cache.read(keyOf(0)));
}

TEST_F(Cache, AnEntryOverTheBudgetIsDroppedAndEvictsNothing) {
    fill(0, 1);
    cache.write(keyOf(1), noise(1, maxBytes));
    DiskCache(folder, 0).write(keyOf(2), {});
    EXPECT_TRUE(cache.read(keyOf(0)));
    EXPECT_EQ(files().size(), 1U);
}

TEST_F(Cache, SweepsAbandonedWritesButNotOnEveryWrite) {
    fill(0, 1);
    const fs::path abandoned = plant(hex + ".farshore-part", 1h);
    const fs::path underWay = plant(std::string(32, 'b') + ".farshore-part", 1s);
    fill(1, 4);
    EXPECT_TRUE(fs::exists(abandoned));
    fill(5, 1);
    EXPECT_FALSE(fs::exists(abandoned));
    EXPECT_TRUE(fs::exists(underWay));
}

TEST_F(Cache, DeletesOnlyItsOwnFiles) {
    std::vector<fs::path> others;
    for (const std::string& name : {"notes.txt"s, "my.farshore-entry"s, "my.farshore-part"s, hex, hex + ".zst",
                                    hex + ".farshore-entry.bak", "below/" + hex + ".farshore-entry"}) {
        others.push_back(plant(name, 1000h));
    }
    fill(0, 100);
    for (const fs::path& file : others) EXPECT_TRUE(fs::exists(file)) << file;
}

TEST_F(Cache, GoesOnAfterItsFolderIsDeleted) {
    fill(0, 1);
    fs::remove_all(folder.parent_path());
    EXPECT_FALSE(cache.read(keyOf(0)));
    fill(1, 1);
    EXPECT_EQ(cache.read(keyOf(1)), noise(1));
}

TEST_F(Cache, AFileInPlaceOfItsFolderIsLeftAlone) {
    temp.write(folder, "mine");
    fill(0, 1);
    EXPECT_FALSE(cache.read(keyOf(0)));
    EXPECT_EQ(readFile(folder, block), "mine");
}

TEST_F(Cache, AReadOnlyFolderIsStillRead) {
    fill(0, 1);
    for (const fs::path& path : {temp.path(), folder.parent_path(), files().at(0)}) {
        fs::permissions(path, fs::perms{0755});
    }
    fs::permissions(folder, fs::perms{0555});
    inAnotherProcess([&] {
        constexpr uid_t nobody = 65534;
        ASSERT_TRUE(geteuid() != 0 || setuid(nobody) == 0);  // Root ignores permissions.
        fill(1, 10);
        EXPECT_EQ(cache.read(keyOf(0)), noise(0));
        EXPECT_EQ(files().size(), 1U);
        expectOneWarning("Permission denied");
    });
    fs::permissions(folder, fs::perms::owner_all);
}

TEST_F(Cache, AWriteThatRunsOutOfRoomLeavesTheOldEntryAndNoLitter) {
    fill(0, 1);
    inAnotherProcess([&] {
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit room{block, block};
        ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &room), 0);
        for (const int number : {0, 1}) cache.write(keyOf(number), noise(9, 2 * block));
        expectOneWarning("File too large");
    });
    EXPECT_EQ(cache.read(keyOf(0)), noise(0));
    EXPECT_EQ(files().size(), 1U);
}

TEST_F(Cache, AReaderNeverSeesHalfOfAWrite) {
    const std::array versions{noise(0, 16 * block), noise(1, 16 * block)};
    cache.write(keyOf(0), versions[0]);
    const auto rewrite = [&](int version) {
        for (int round = 0; round < 200; ++round) {
            cache.write(keyOf(0), versions.at(version));
            const auto bytes = cache.read(keyOf(0));
            ASSERT_TRUE(bytes == versions[0] || bytes == versions[1]);
        }
    };
    const Process other([&] { rewrite(1); });
    rewrite(0);
}

TEST_F(Cache, AKillDuringAWriteLeavesTheOldEntryOrTheNew) {
    const std::array versions{noise(0, 16 * block), noise(1, 16 * block)};
    cache.write(keyOf(0), versions[0]);
    for (int round = 0; round < 20; ++round) {
        const std::size_t before = files().size();
        const pid_t writer = fork();
        ASSERT_GE(writer, 0);
        if (writer == 0) {
            for (std::size_t write = 0;; ++write) cache.write(keyOf(0), versions.at(write % 2));
        }
        while (files().size() == before) continue;  // Until a file is half written.
        kill(writer, SIGKILL);
        waitpid(writer, nullptr, 0);
        const auto bytes = cache.read(keyOf(0));
        EXPECT_TRUE(bytes == versions[0] || bytes == versions[1]);
    }
}

RC_GTEST_FIXTURE_PROP(Cache, AnyReadsAndWritesStayInTheBudgetAndAHitIsTheLastWrite, ()) {
    const std::uint64_t budget = test::pick(8, 40) * block;
    DiskCache any(folder, budget);
    std::map<int, Bytes> written;
    for (int step = 0; step < 25; ++step) {
        const int key = test::pick(0, 12);
        const auto found = any.read(keyOf(key));
        RC_ASSERT(found.value_or(written[key]) == written[key]);
        any.write(keyOf(key), written[key] = noise(step, test::pick(0, 5 * block)));
        RC_ASSERT(any.read(keyOf(key)) == written[key]);
        RC_ASSERT(bytesOnDisk() <= budget);
    }
}

TEST_F(Cache, TwoProcessesShareOneBudget) {
    {
        const Process other([&] { churn(1); });
        churn(0);
    }
    EXPECT_LE(bytesOnDisk(), maxBytes);
    EXPECT_GE(bytesOnDisk(), maxBytes / 2);
}

TEST_F(Cache, ThreadsGoOnWhileTheFolderIsDeleted) {
    const auto work = [&](int worker) { return std::async(std::launch::async, [=, this] { churn(worker); }); };
    std::array workers{work(0), work(1)};
    for (const std::future<void>& worker : workers) {
        std::error_code stillFilling;
        while (worker.wait_for(5ms) != std::future_status::ready) fs::remove_all(folder, stillFilling);
    }
    fill(0, 1);
    EXPECT_EQ(cache.read(keyOf(0)), noise(0));
    EXPECT_LE(bytesOnDisk(), maxBytes);
}

TEST(CacheFolder, FollowsTheXdgSpecification) {
    inAnotherProcess([] {
        setenv("HOME", "/home/me", 1);
        setenv("XDG_CACHE_HOME", "/fast", 1);
        EXPECT_EQ(defaultCacheFolder(), "/fast/farshore");
        for (const char* ignored : {"", "relative"}) {
            setenv("XDG_CACHE_HOME", ignored, 1);
            EXPECT_EQ(defaultCacheFolder(), "/home/me/.cache/farshore");
        }
        unsetenv("XDG_CACHE_HOME");
        unsetenv("HOME");
        EXPECT_FALSE(defaultCacheFolder());
    });
}

}  // namespace
}  // namespace farshore::core
