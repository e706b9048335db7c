#include "components/jobs/watchdog.hpp"

#include <condition_variable>

#include <fmt/core.h>

namespace farshore::jobs {

Watchdog::Watchdog(core::Log log, std::chrono::milliseconds patience)
    : log_(std::move(log)), patience_(patience), thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void Watchdog::run(const std::function<void()>& work) {
    std::unique_lock lock(mutex_);
    const auto start = starts_.insert(Clock::now());
    lock.unlock();
    work();
    lock.lock();
    starts_.erase(start);
}

void Watchdog::watch(const std::stop_token& stop) {
    std::condition_variable_any pause;
    std::unique_lock lock(mutex_);
    while (starts_.empty() || Clock::now() - *starts_.begin() < patience_) {
        if (pause.wait_for(lock, stop, patience_ / 4, [&] { return stop.stop_requested(); })) return;
    }
    lock.unlock();
    log_.warn(fmt::format("part of the world has been loading for {:g} s: its source or its disk may have stalled",
                          std::chrono::duration<double>(patience_).count()));
}

}  // namespace farshore::jobs
