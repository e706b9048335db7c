#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "components/core/memo.hpp"

namespace farshore::core {

/// Values made on first use and shared for as long as anybody keeps them. Threads that ask for one key share one
/// making; other keys do not wait.
template <class Key, class Value>
class WeakMemo {
public:
    /// `make` gives a shared pointer. If it throws or gives null, the next caller tries again.
    template <class Make>
    [[nodiscard]] std::shared_ptr<Value> get(const Key& key, Make&& make) const {
        Slot& slot = find(key);
        const std::scoped_lock lock(slot.making);
        std::shared_ptr<Value> value = slot.value.load().lock();
        if (!value) slot.value = value = make();
        return value;
    }

    /// Null unless somebody keeps it. It never waits for a making.
    [[nodiscard]] std::shared_ptr<Value> peek(const Key& key) const { return find(key).value.load().lock(); }

private:
    struct Slot {
        std::mutex making;
        std::atomic<std::weak_ptr<Value>> value;
    };

    Slot& find(const Key& key) const {
        return *slots_.get(key, [] { return std::make_unique<Slot>(); });
    }

    Memo<Key, std::unique_ptr<Slot>> slots_;
};

}  // namespace farshore::core
