#include "components/jobs/abandon.hpp"

#include <atomic>
#include <cstdlib>
#include <ctime>
#include <mutex>
#include <thread>

#include "components/jobs/watchdog.hpp"

namespace farshore::jobs {
namespace {

constexpr std::chrono::milliseconds patience{750};

std::atomic<int> abandoned = 0;  // It has no destructor, so a thread may count down at any time.

/// Work that is only slow would go on to use static objects while they are destroyed.
void waitWhileBusy() {
    constexpr std::clock_t idle = CLOCKS_PER_SEC / 2000;  // Of CPU time, from one look to the next.
    static const auto deadline = std::chrono::steady_clock::now() + stalledAfter;
    static bool isBlocked = false;
    while (abandoned > 0 && !isBlocked && std::chrono::steady_clock::now() < deadline) {
        const std::clock_t before = std::clock();
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        isBlocked = std::clock() - before < idle;
    }
}

}  // namespace

struct Relay::Line {
    core::Log game;
    std::mutex mutex;
};

Relay::Relay(core::Log game)
    : line_(std::make_shared<Line>(std::move(game))), log_([line = line_](const std::string& message) {
          const std::scoped_lock lock(line->mutex);
          line->game.warn(message);
      }) {}

void Relay::cut() {
    const std::scoped_lock lock(line_->mutex);
    line_->game = core::Log(nullptr);
}

void finishOrAbandon(Queue& queue, Relay& relay, std::shared_ptr<const void> owner) {
    if (queue.stop(patience)) return;
    relay.cut();
    ++abandoned;
    std::atexit(waitWhileBusy);  // Each time, so that it comes before the destructors of all that exists by now.
    std::thread([gone = std::move(owner)]() mutable {
        gone.reset();
        --abandoned;
    }).detach();
}

}  // namespace farshore::jobs
