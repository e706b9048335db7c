#pragma once

#include <atomic>
#include <list>
#include <map>
#include <mutex>

#include "components/sources/raster/block.hpp"

namespace farshore::sources::raster {

/// Builds blocks on first use, for any thread. The first half of the budget goes to blocks that stay for good,
/// and are found without a lock; the second to those that were used last.
class BlockCache {
public:
    /// `survey` must outlive it.
    BlockCache(const Survey& survey, std::size_t maxBytes);

    /// A block that stays for good, or null.
    [[nodiscard]] const Block* pinned(const BlockKey& key) const {
        const Block* block = pins_[pinIndex(key)].load(std::memory_order_acquire);
        return block && block->key == key ? block : nullptr;
    }
    [[nodiscard]] BlockPointer get(const BlockKey& key) const;

private:
    struct Entry {
        std::mutex building;
        Block block;
        std::optional<std::list<BlockKey>::iterator> use;  ///< Set once it is built, unless it is pinned.
    };

    static constexpr int pinSide = 64;

    static std::size_t pinIndex(const BlockKey& key) {
        return (key.level * pinSide + (key.y & (pinSide - 1))) * pinSide + (key.x & (pinSide - 1));
    }
    std::shared_ptr<Entry> touch(const BlockKey& key) const;
    void admit(Entry& entry) const;

    const Survey& survey_;
    std::size_t halfBudget_;
    mutable std::vector<std::atomic<const Block*>> pins_;
    mutable std::mutex mutex_;  ///< Guards all below, and each entry's `use`.
    mutable std::map<BlockKey, std::shared_ptr<Entry>> entries_;
    mutable std::list<BlockKey> uses_;  ///< The oldest first.
    mutable std::size_t pinnedBytes_ = 0;
    mutable std::size_t passingBytes_ = 0;
};

}  // namespace farshore::sources::raster
