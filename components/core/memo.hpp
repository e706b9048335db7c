#pragma once

#include <map>
#include <mutex>
#include <utility>

#include "components/core/once.hpp"

namespace farshore::core {

/// Values made on first use and kept. Threads that ask for one key share one making; other keys do not wait.
template <class Key, class Value>
class Memo {
public:
    /// If `make` throws, nothing is kept and the next caller tries again.
    template <class Make>
    const Value& get(const Key& key, Make&& make) const {
        return find(key).get(std::forward<Make>(make));
    }

    /// Null unless it has been made. It never waits for a making.
    [[nodiscard]] const Value* peek(const Key& key) const { return find(key).peek(); }

private:
    const Once<Value>& find(const Key& key) const {
        const std::scoped_lock lock(mutex_);
        return slots_[key];
    }

    mutable std::mutex mutex_;
    mutable std::map<Key, Once<Value>> slots_;
};

}  // namespace farshore::core
