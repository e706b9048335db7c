#include "components/jobs/queue.hpp"

#include <algorithm>
#include <condition_variable>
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

#include "components/jobs/watchdog.hpp"

namespace farshore::jobs {
namespace {

#ifdef __linux__
/// The cores that the process may use, as of when this library was loaded. Later, OSG's viewers pin the frame thread
/// to one core, and the threads that it starts would inherit that.
const std::optional<cpu_set_t> allowedCores = []() -> std::optional<cpu_set_t> {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0) return std::nullopt;
    return cores;
}();
#endif

/// A worker takes any core. Where cores are few, the frame thread and the driver's threads must win against it.
void becomeWorker() {
#ifdef __linux__
    thread_local bool isWorker = false;
    if (std::exchange(isWorker, true)) return;
    if (allowedCores) sched_setaffinity(0, sizeof *allowedCores, &*allowedCores);
    // On Linux these apply to the calling thread. A batch thread does not displace the one that wakes it.
    const sched_param none{};
    sched_setscheduler(0, SCHED_BATCH, &none);
    setpriority(PRIO_PROCESS, 0, std::max(5, getpriority(PRIO_PROCESS, 0)));
#endif
}

}  // namespace

struct Queue::Inner {
    explicit Inner(const core::Log& log) : watchdog(log, stalledAfter) {}

    Watchdog watchdog;
    std::mutex mutex;
    std::vector<std::weak_ptr<Job>> waiting;
    int backgroundSlots = 0;  ///< Those that are free.
    int running = 0;
    std::chrono::steady_clock::time_point latestStart;
    std::condition_variable ended;
    std::optional<boost::asio::thread_pool> pool;

    struct Taken {
        std::shared_ptr<Job> job;
        bool isBackground = false;
    };

    /// Priorities change every frame and only some hundreds of jobs wait, so a scan is cheaper than a heap.
    Taken takeMostUrgent() {
        const std::scoped_lock lock(mutex);
        Taken best;
        std::weak_ptr<Job>* bestSlot = nullptr;
        for (std::weak_ptr<Job>& slot : waiting) {
            std::shared_ptr<Job> job = slot.lock();
            if (!job || (best.job && job->priority_ <= best.job->priority_)) continue;
            const bool isBackground = job->isBackground_;
            if (isBackground && backgroundSlots == 0) continue;
            best = {std::move(job), isBackground};
            bestSlot = &slot;
        }
        if (best.job) {
            bestSlot->reset();
            ++running;
            latestStart = std::chrono::steady_clock::now();
        }
        backgroundSlots -= best.isBackground;
        std::erase_if(waiting, [](const std::weak_ptr<Job>& slot) { return slot.expired(); });
        return best;
    }
};

Queue::Queue(int workers, int backgroundWorkers, const core::Log& log) : inner_(std::make_unique<Inner>(log)) {
    inner_->backgroundSlots = backgroundWorkers;
    if (workers > 0) inner_->pool.emplace(workers);
}

Queue::~Queue() {
    static_cast<void>(stop({}));
    inner_->pool.reset();
}

bool Queue::stop(std::chrono::milliseconds patience) {
    std::unique_lock lock(inner_->mutex);
    inner_->waiting.clear();
    return inner_->ended.wait_until(lock, inner_->latestStart + patience, [this] { return inner_->running == 0; });
}

int Queue::defaultWorkers() {
    int cores = static_cast<int>(std::thread::hardware_concurrency());
#ifdef __linux__
    if (allowedCores) cores = CPU_COUNT(&*allowedCores);
#endif
    return std::max(1, cores - 1);
}

std::shared_ptr<Job> Queue::submit(float priority, std::function<void()> work, bool isBackground) {
    auto job = std::make_shared<Job>(priority, isBackground, std::move(work));
    {
        const std::scoped_lock lock(inner_->mutex);
        inner_->waiting.emplace_back(job);
    }
    if (inner_->pool) {
        boost::asio::post(*inner_->pool, [this] {
            becomeWorker();
            // A background job that found no free slot is left to the worker that frees one.
            while (runNext()) continue;
        });
    }
    return job;
}

bool Queue::runNext() {
    const auto [job, isBackground] = inner_->takeMostUrgent();
    if (!job) return false;
    inner_->watchdog.run(std::exchange(job->work_, nullptr));
    const std::scoped_lock lock(inner_->mutex);
    inner_->backgroundSlots += isBackground;
    --inner_->running;
    inner_->ended.notify_all();
    return true;
}

}  // namespace farshore::jobs
