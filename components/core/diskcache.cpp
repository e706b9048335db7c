#include "components/core/diskcache.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <random>
#include <string>

#include <fmt/core.h>
#include <zstd.h>

#include "components/core/files.hpp"
#include "components/core/writing.hpp"

namespace farshore::core {
namespace {

namespace fs = std::filesystem;
using Key = DiskCache::Key;
using Clock = fs::file_time_type::clock;

constexpr std::size_t maxEntryBytes = 1UZ << 30;
constexpr int compressionLevel = 1;
/// No write takes this long, so its process has died.
constexpr std::chrono::minutes abandonedAfter{10};

constexpr std::size_t keyDigits = 32;
constexpr std::string_view entrySuffix = ".farshore-entry";
constexpr std::string_view unfinishedSuffix = ".farshore-part";

/// A zstd frame follows it.
struct Header {
    Key key;
    Key checksum;  ///< Of the frame, so that not even the size that it states is used unchecked.
};

std::string nameOf(Key key, std::string_view suffix) {
    return fmt::format("{:016x}{:016x}{}", key.high, key.low, suffix);
}

bool isNamed(const fs::path& file, std::string_view suffix) {
    const std::string name = file.filename().string();
    return name.find_first_not_of("0123456789abcdef") == keyDigits && name.substr(keyDigits) == suffix;
}

/// Files take whole blocks, which also bounds how many there are.
std::uint64_t spaceFor(std::uint64_t bytes) {
    constexpr std::uint64_t block = 4096;
    return std::max(block, (bytes + block - 1) / block * block);
}

std::string pack(Key key, std::span<const std::byte> bytes) {
    std::string file(sizeof(Header) + ZSTD_compressBound(bytes.size()), '\0');
    const std::span room = std::as_writable_bytes(std::span(file)).subspan(sizeof(Header));
    const std::size_t size = ZSTD_compress(room.data(), room.size(), bytes.data(), bytes.size(), compressionLevel);
    if (ZSTD_isError(size)) throw std::bad_alloc();  // With that much room, nothing else can fail.
    const Header header{key, ContentHash().addBytes(room.first(size)).key()};
    std::memcpy(file.data(), &header, sizeof(Header));
    file.resize(sizeof(Header) + size);
    return file;
}

std::optional<std::vector<std::byte>> unpack(Key key, std::string_view file) {
    if (file.size() < sizeof(Header)) return std::nullopt;
    Header header;
    std::memcpy(&header, file.data(), sizeof(Header));
    const std::span frame = std::as_bytes(std::span(file)).subspan(sizeof(Header));
    if (header.key != key || header.checksum != ContentHash().addBytes(frame).key()) return std::nullopt;

    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > maxEntryBytes) return std::nullopt;  // As are the values for an error.
    std::vector<std::byte> bytes(size);
    if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != size) return std::nullopt;
    return bytes;
}

/// Also on writing, since a file system's own clock ticks too slowly to put entries in order.
void markUsed(const fs::path& file) {
    std::error_code ignored;
    fs::last_write_time(file, Clock::now(), ignored);
}

/// It does not wait for the disk: a file that a power cut tears fails its checksum.
void writeEntry(const fs::path& path, std::string_view bytes) {
    std::random_device device;
    std::uniform_int_distribution<std::uint64_t> bits;
    const fs::path unfinished = path.parent_path() / nameOf({bits(device), bits(device)}, unfinishedSuffix);
    replaceFile(path, unfinished, bytes);
    markUsed(path);
}

/// Any file may go meanwhile, since others sweep too.
void sweep(const fs::path& folder, std::uint64_t bytesToKeep) {
    struct Entry {
        fs::path path;
        fs::file_time_type used;
        std::uint64_t space;
    };
    std::vector<Entry> entries;
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
        const bool unfinished = isNamed(file, unfinishedSuffix);
        if (!unfinished && !isNamed(file, entrySuffix)) continue;
        std::error_code noSize;
        std::error_code noTime;
        const std::uint64_t size = file.file_size(noSize);
        const fs::file_time_type used = file.last_write_time(noTime);
        if (noSize || noTime) continue;
        if (!unfinished) {
            entries.push_back({file, used, spaceFor(size)});
        } else if (used < Clock::now() - abandonedAfter) {
            fs::remove(file, noSize);
        }
    }
    std::ranges::sort(entries, std::greater(), &Entry::used);
    std::uint64_t space = 0;
    for (const Entry& entry : entries) {
        std::error_code ignored;
        if ((space += entry.space) > bytesToKeep) fs::remove(entry.path, ignored);
    }
}

}  // namespace

DiskCache::DiskCache(fs::path folder, std::uint64_t maxBytes, Log log)
    : folder_(std::move(folder)),
      log_(std::move(log)),
      maxBytes_(maxBytes),
      sweptBytes_(maxBytes / 4 * 3),
      bytesBetweenSweeps_(maxBytes / 8),
      bytesSinceSweep_(bytesBetweenSweeps_) {}  // What earlier runs left is unknown, so the first write sweeps.

std::optional<std::vector<std::byte>> DiskCache::read(Key key) const noexcept try {
    const fs::path path = folder_ / nameOf(key, entrySuffix);
    auto bytes = unpack(key, readFile(path, sizeof(Header) + ZSTD_compressBound(maxEntryBytes)));
    if (!bytes) return std::nullopt;
    markUsed(path);
    if (!hasHit_.exchange(true)) sweep(folder_, maxBytes_);
    return bytes;
} catch (const std::exception&) {
    return std::nullopt;
}

void DiskCache::write(Key key, std::span<const std::byte> bytes) noexcept try {
    if (bytes.size() > maxEntryBytes) return;
    const std::string file = pack(key, bytes);
    const std::uint64_t space = spaceFor(file.size());
    if (space > sweptBytes_) return;
    fs::create_directories(folder_);
    writeEntry(folder_ / nameOf(key, entrySuffix), file);
    if ((bytesSinceSweep_ += space) <= bytesBetweenSweeps_) return;
    bytesSinceSweep_ = 0;
    sweep(folder_, sweptBytes_);
} catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory) return;  // It is safe to delete at any time.
    log_.warn(fmt::format("{}: the cache cannot be written, so the next run will load more slowly: {}",
                          folder_.string(), error.code().message()));
} catch (const std::exception&) {
    // The caller has the bytes, and the next run makes them again.
}

}  // namespace farshore::core
