#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "components/core/tile.hpp"
#include "components/world/source.hpp"

namespace farshore::world {

/// The samples of some cells. A reader takes no lock and, while nothing is missing, writes nothing that others read:
/// it checks afterwards that its slot did not change.
///
/// Cells `Span` apart share a set of four slots, so a neighbourhood that wide never displaces itself.
template <class Sample, int Span>
class CellCache {
public:
    static constexpr int side = cellIntervals + 1;

    /// Three samples of a cell. If it is missing, `readCell()` gives all of its samples, with no lock held.
    template <class Read>
    std::array<Sample, 3> get(const core::Tile& cell, const std::array<int, 3>& at, Read readCell) {
        for (const std::atomic<Slot*>& way : setOf(cell)) {
            Slot* slot = way.load(acquire);
            if (slot == nullptr) break;
            const std::uint64_t version = slot->version.load(acquire);
            if (slot->key.load(acquire) != keyOf(cell)) continue;
            const std::array<Sample, 3> found{slot->samples[at[0]].load(acquire), slot->samples[at[1]].load(acquire),
                                              slot->samples[at[2]].load(acquire)};
            if (version % 2 != 0 || slot->version.load(acquire) != version) break;
            if (const auto now = stores_.load(relaxed); slot->lastUse.load(relaxed) != now)
                slot->lastUse.store(now, relaxed);
            return found;
        }
        const std::uint64_t revision = revision_.load(acquire);
        const std::vector<Sample> samples = readCell();
        keep(cell, samples, revision);
        return {samples[at[0]], samples[at[1]], samples[at[2]]};
    }

    /// Forgets the cells from `first` to `last`, and does not keep any that is being read now.
    void drop(const core::Tile& first, const core::Tile& last) {
        const std::scoped_lock lock(mutex_);
        ++revision_;
        for (const std::unique_ptr<Slot>& slot : slots_) {
            const core::Tile& cell = slot->cell;
            if (cell.x < first.x || cell.x > last.x || cell.y < first.y || cell.y > last.y) continue;
            slot->key.store(noKey, release);
            slot->lastUse.store(0, relaxed);
        }
    }

private:
    static constexpr auto acquire = std::memory_order_acquire;
    static constexpr auto release = std::memory_order_release;
    static constexpr auto relaxed = std::memory_order_relaxed;
    static constexpr std::uint64_t noKey = 1ULL << 63;  // Further out than any tile.

    struct Slot {
        std::atomic<std::uint64_t> version = 0;  ///< Odd while it is being written.
        std::atomic<std::uint64_t> key = noKey;
        std::atomic<std::uint64_t> lastUse = 0;
        core::Tile cell;
        std::array<std::atomic<Sample>, side * side> samples;
    };
    using Set = std::array<std::atomic<Slot*>, 4>;

    static std::uint64_t keyOf(const core::Tile& cell) {
        return static_cast<std::uint64_t>(cell.x) << 32 | static_cast<std::uint32_t>(cell.y);
    }
    Set& setOf(const core::Tile& cell) {
        return sets_[static_cast<unsigned>(cell.y) % Span * Span + static_cast<unsigned>(cell.x) % Span];
    }

    void keep(const core::Tile& cell, std::span<const Sample> samples, std::uint64_t revision) {
        const std::scoped_lock lock(mutex_);
        if (revision != revision_) return;
        Slot& slot = slotFor(cell);
        if (slot.key == keyOf(cell)) return;
        ++slot.version;
        slot.cell = cell;
        slot.key.store(keyOf(cell), release);
        for (std::size_t i = 0; i < samples.size(); ++i) slot.samples[i].store(samples[i], release);
        slot.lastUse = ++stores_;
        ++slot.version;
    }

    /// The one that holds the cell, or else a new one, or else the least recently used.
    Slot& slotFor(const core::Tile& cell) {
        Slot* oldest = nullptr;
        for (std::atomic<Slot*>& way : setOf(cell)) {
            if (way == nullptr) return *(way = slots_.emplace_back(std::make_unique<Slot>()).get());
            Slot* slot = way;
            if (slot->key == keyOf(cell)) return *slot;
            if (oldest == nullptr || slot->lastUse < oldest->lastUse) oldest = slot;
        }
        return *oldest;
    }

    std::array<Set, Span * Span> sets_{};
    std::atomic<std::uint64_t> stores_ = 0;
    std::atomic<std::uint64_t> revision_ = 0;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Slot>> slots_;
};

}  // namespace farshore::world
