#pragma once

#include <chrono>
#include <future>
#include <memory>

#include "components/jobs/queue.hpp"

namespace farshore::physics {

/// A job with a result. Destroying it cancels the job, unless that has started.
template <class Result>
class Task {
public:
    template <class Work>
    Task(jobs::Queue& queue, float priority, Work work) {
        const auto task = std::make_shared<std::packaged_task<Result()>>(std::move(work));
        result_ = task->get_future();
        job_ = queue.submit(priority, [task] { (*task)(); });
    }

    void setPriority(float priority) { job_->setPriority(priority); }
    [[nodiscard]] bool isDone() const { return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
    /// Only once. It waits if it must.
    [[nodiscard]] Result take() { return result_.get(); }

private:
    std::future<Result> result_;
    std::shared_ptr<jobs::Job> job_;
};

/// What to do about a task that is not done.
enum class Patience { Skip, Wait };

}  // namespace farshore::physics
