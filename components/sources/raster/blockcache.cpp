#include "components/sources/raster/blockcache.hpp"

namespace farshore::sources::raster {

BlockCache::BlockCache(const Survey& survey, std::size_t maxBytes)
    : survey_(survey), halfBudget_(maxBytes / 2), pins_(pinIndex({.level = survey.topLevel + 1})) {}

BlockPointer BlockCache::get(const BlockKey& key) const {
    const std::shared_ptr<Entry> entry = touch(key);
    const std::scoped_lock lock(entry->building);  // A child's is always taken before its parent's.
    if (entry->block.heights.empty()) {
        entry->block = buildBlock(survey_, key, [this](const BlockKey& parent) { return get(parent); });
        admit(*entry);
    }
    return {entry, &entry->block};
}

std::shared_ptr<BlockCache::Entry> BlockCache::touch(const BlockKey& key) const {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<Entry>& entry = entries_[key];
    if (!entry) entry = std::make_shared<Entry>();
    if (entry->use) uses_.splice(uses_.end(), uses_, *entry->use);
    return entry;
}

void BlockCache::admit(Entry& entry) const {
    const std::scoped_lock lock(mutex_);
    const std::size_t bytes = entry.block.byteSize();
    std::atomic<const Block*>& pin = pins_[pinIndex(entry.block.key)];
    if (pinnedBytes_ + bytes <= halfBudget_ && !pin.load()) {
        pinnedBytes_ += bytes;
        pin.store(&entry.block, std::memory_order_release);
        return;
    }
    entry.use = uses_.insert(uses_.end(), entry.block.key);
    for (passingBytes_ += bytes; passingBytes_ > halfBudget_; uses_.pop_front()) {
        passingBytes_ -= entries_.extract(uses_.front()).mapped()->block.byteSize();
    }
}

}  // namespace farshore::sources::raster
