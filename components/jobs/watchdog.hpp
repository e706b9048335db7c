#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <set>
#include <thread>

#include "components/core/log.hpp"

namespace farshore::jobs {

/// Simplifying the largest model allowed takes less than half of this.
inline constexpr std::chrono::seconds stalledAfter{30};

/// Warns, from a thread of its own, of work that does not end. Nothing can stop such work, so that is all it does.
class Watchdog {
public:
    Watchdog(core::Log log, std::chrono::milliseconds patience);

    /// On any thread. `work` must not throw.
    void run(const std::function<void()>& work);

private:
    using Clock = std::chrono::steady_clock;

    void watch(const std::stop_token& stop);

    core::Log log_;
    std::chrono::milliseconds patience_;
    std::mutex mutex_;
    std::multiset<Clock::time_point> starts_;  ///< Of the work that is running.
    std::jthread thread_;
};

}  // namespace farshore::jobs
