#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

namespace farshore::core {

/// Values made on first use and kept. Threads that ask for one key share one making; other keys do not wait.
template <class Key, class Value>
class Memo {
public:
    /// If `make` throws, nothing is kept and the next caller tries again.
    template <class Make>
    const Value& get(const Key& key, Make&& make) const {
        Slot& slot = find(key);
        const std::scoped_lock lock(slot.mutex);
        if (!slot.value) slot.value.emplace(make());
        slot.isMade = true;
        return *slot.value;
    }

    /// Null unless it has been made. It never waits for a making.
    [[nodiscard]] const Value* peek(const Key& key) const {
        const Slot& slot = find(key);
        return slot.isMade ? &*slot.value : nullptr;
    }

private:
    struct Slot {
        std::mutex mutex;
        std::optional<Value> value;
        std::atomic<bool> isMade = false;
    };

    Slot& find(const Key& key) const {
        const std::scoped_lock lock(mutex_);
        return slots_[key];
    }

    mutable std::mutex mutex_;
    mutable std::map<Key, Slot> slots_;
};

}  // namespace farshore::core
