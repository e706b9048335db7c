#include "components/jobs/queue.hpp"

#include <algorithm>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#ifdef __linux__
#include <sched.h>
#include <sys/resource.h>
#endif

namespace farshore::jobs {
namespace {

/// Where cores are few, the frame thread and the driver's threads must win against the workers.
void yieldToTheFrame() {
#ifdef __linux__
    // On Linux both apply to the calling thread. A batch thread does not displace the one that wakes it.
    const sched_param none{};
    sched_setscheduler(0, SCHED_BATCH, &none);
    setpriority(PRIO_PROCESS, 0, std::max(5, getpriority(PRIO_PROCESS, 0)));
#endif
}

}  // namespace

struct Queue::Inner {
    std::mutex mutex;
    std::vector<std::weak_ptr<Job>> waiting;
    std::optional<boost::asio::thread_pool> pool;

    /// Priorities change every frame and only some hundreds of jobs wait, so a scan is cheaper than a heap.
    std::shared_ptr<Job> takeMostUrgent() {
        const std::scoped_lock lock(mutex);
        std::shared_ptr<Job> best;
        std::weak_ptr<Job>* bestSlot = nullptr;
        for (std::weak_ptr<Job>& slot : waiting) {
            std::shared_ptr<Job> job = slot.lock();
            if (!job || (best && job->priority_ <= best->priority_)) continue;
            best = std::move(job);
            bestSlot = &slot;
        }
        if (best) bestSlot->reset();
        std::erase_if(waiting, [](const std::weak_ptr<Job>& slot) { return slot.expired(); });
        return best;
    }
};

Queue::Queue(int workers) : inner_(std::make_unique<Inner>()) {
    if (workers > 0) inner_->pool.emplace(workers);
}

Queue::~Queue() {
    inner_->pool.reset();
}

int Queue::defaultWorkers() {
    int cores = static_cast<int>(std::thread::hardware_concurrency());
#ifdef __linux__
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    return std::max(1, cores - 1);
}

std::shared_ptr<Job> Queue::submit(float priority, std::function<void()> work) {
    auto job = std::make_shared<Job>(priority, std::move(work));
    {
        const std::scoped_lock lock(inner_->mutex);
        inner_->waiting.emplace_back(job);
    }
    if (inner_->pool) {
        boost::asio::post(*inner_->pool, [this] {
            yieldToTheFrame();
            runNext();
        });
    }
    return job;
}

bool Queue::runNext() {
    const std::shared_ptr<Job> job = inner_->takeMostUrgent();
    if (job) std::exchange(job->work_, nullptr)();
    return job != nullptr;
}

}  // namespace farshore::jobs
