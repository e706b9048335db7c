#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <list>

#include "components/core/log.hpp"

namespace farshore::app {

/// Work that a frame must not wait for. Each errand has a thread, and returns what is then to be done on the frame's.
class Errands {
public:
    using Sequel = std::function<void()>;

    /// What an errand or its sequel throws is logged.
    explicit Errands(core::Log log) : log_(std::move(log)) {}

    void start(std::function<Sequel()> errand);
    /// Runs the sequels of those that are done.
    void collect();
    /// The same, once all are done.
    void finish();
    [[nodiscard]] bool empty() const { return running_.empty(); }

private:
    core::Log log_;
    std::list<std::future<Sequel>> running_;
};

}  // namespace farshore::app
