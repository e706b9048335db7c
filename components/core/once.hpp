#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace farshore::core {

/// A value made on first use and kept. Threads that ask for it share one making, and after that take no lock.
template <class Value>
class Once {
public:
    /// If `make` throws, nothing is kept and the next caller tries again.
    template <class Make>
    const Value& get(Make&& make) const {
        if (const Value* made = peek()) return *made;
        const std::scoped_lock lock(making_);
        if (!value_) made_ = &value_.emplace(make());
        return *value_;
    }

    /// Null unless it has been made. It never waits for a making.
    [[nodiscard]] const Value* peek() const { return made_; }

private:
    mutable std::mutex making_;
    mutable std::optional<Value> value_;
    mutable std::atomic<const Value*> made_ = nullptr;
};

}  // namespace farshore::core
