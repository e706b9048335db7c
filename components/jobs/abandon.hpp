#pragma once

#include <memory>

#include "components/core/log.hpp"
#include "components/jobs/queue.hpp"

namespace farshore::jobs {

/// For jobs that may outlive whatever the game's log writes to.
class Relay {
public:
    explicit Relay(core::Log game);

    /// It and its copies lead to the game's until `cut`.
    [[nodiscard]] const core::Log& log() const { return log_; }
    void cut();

private:
    struct Line;
    std::shared_ptr<Line> line_;
    core::Log log_;
};

/// Stops the queue, waits less than a second for the jobs that have started, and lets go of `owner`, which holds the
/// queue and all that they use. If one takes longer, the relay is cut, and a thread of its own waits and lets go.
/// The process's exit waits for that job while it computes, but not while it is blocked.
void finishOrAbandon(Queue& queue, Relay& relay, std::shared_ptr<const void> owner);

}  // namespace farshore::jobs
