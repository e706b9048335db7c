#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>

#include "components/core/log.hpp"

namespace farshore::jobs {

/// Work that runs only while someone holds it: letting go of the last pointer cancels it, unless it has started.
class Job {
public:
    Job(float priority, bool isBackground, std::function<void()> work)
        : priority_(priority), isBackground_(isBackground), work_(std::move(work)) {}

    /// The highest runs first. Only so many background jobs run at one time.
    void setPriority(float priority, bool isBackground = false) {
        priority_.store(priority, std::memory_order_relaxed);
        isBackground_.store(isBackground, std::memory_order_relaxed);
    }

private:
    friend class Queue;
    std::atomic<float> priority_;
    std::atomic<bool> isBackground_;
    std::function<void()> work_;
};

class Queue {
public:
    /// With no workers, jobs run only in `runNext`: tests then decide what happens when.
    /// `log` hears of a job that has stalled.
    explicit Queue(int workers, int backgroundWorkers = 1, const core::Log& log = {});
    /// Waits for the jobs that have started, and drops the rest.
    ~Queue();

    /// One fewer than the cores that this process may use, which leaves one for the frame thread; at least one.
    [[nodiscard]] static int defaultWorkers();

    /// `work` must not throw.
    [[nodiscard]] std::shared_ptr<Job> submit(float priority, std::function<void()> work, bool isBackground = false);

    /// Runs the most urgent job on this thread. False if there is none.
    bool runNext();

    /// Drops the jobs that have not started, and waits for the rest until each has had `patience` since its start.
    /// False if one is still running.
    [[nodiscard]] bool stop(std::chrono::milliseconds patience);

private:
    struct Inner;
    std::unique_ptr<Inner> inner_;
};

}  // namespace farshore::jobs
