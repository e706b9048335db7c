#pragma once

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
        return *slot.value;
    }

private:
    struct Slot {
        std::mutex mutex;
        std::optional<Value> value;
    };

    Slot& find(const Key& key) const {
        const std::scoped_lock lock(mutex_);
        return slots_[key];
    }

    mutable std::mutex mutex_;
    mutable std::map<Key, Slot> slots_;
};

}  // namespace farshore::core
