#pragma once

#include <memory>

#include "components/jobs/abandon.hpp"

namespace farshore::physics {

/// A queue whose destructor does not wait for a job that has stalled. So its jobs must own all that they use.
class Workers {
public:
    Workers(int count, const core::Log& game) : relay_(game), queue_(std::make_shared<jobs::Queue>(count, 1, log())) {}
    Workers(const Workers&) = delete;
    ~Workers() {
        jobs::Queue& closing = *queue_;
        jobs::finishOrAbandon(closing, relay_, std::move(queue_));
    }

    /// For the jobs.
    [[nodiscard]] const core::Log& log() const { return relay_.log(); }
    [[nodiscard]] jobs::Queue& queue() { return *queue_; }

private:
    jobs::Relay relay_;
    std::shared_ptr<jobs::Queue> queue_;
};

}  // namespace farshore::physics
