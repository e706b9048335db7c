#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "components/core/contenthash.hpp"
#include "components/core/log.hpp"

namespace farshore::core {

/// Bytes kept between runs, in a compressed file for each key. Any thread may call it, and processes may share a
/// folder. Every fault is a miss, or a write that is dropped with a warning. A key must cover all that its bytes
/// depend on, their layout too.
class DiskCache {
public:
    using Key = ContentHash::Key;

    /// Touches no disk. Between writes, up to two processes keep the folder's entries within `maxBytes`; each further
    /// one may add an eighth. The least recently used go first, and files with other names are left alone.
    DiskCache(std::filesystem::path folder, std::uint64_t maxBytes, Log log = {});

    /// The first hit also trims the folder to `maxBytes`, which an earlier run may have set higher.
    [[nodiscard]] std::optional<std::vector<std::byte>> read(Key key) const noexcept;
    /// Keeps nothing that is over 1 GiB, or compresses to more than three quarters of `maxBytes`.
    void write(Key key, std::span<const std::byte> bytes) noexcept;

private:
    std::filesystem::path folder_;
    Log log_;
    std::uint64_t maxBytes_;
    std::uint64_t sweptBytes_;  ///< The most that a sweep leaves.
    std::uint64_t bytesBetweenSweeps_;
    std::atomic<std::uint64_t> bytesSinceSweep_;
    mutable std::atomic<bool> hasHit_ = false;
};

}  // namespace farshore::core
