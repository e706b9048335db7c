#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "apps/farshore/viewer/reader.hpp"

namespace farshore::app {

/// Runs a Reader on a thread of its own, whenever one of its files is saved or it is asked to. No call waits for it.
class Reloader {
public:
    using Request = std::function<void(Reader& reader)>;

    /// The reader has opened its first world, and is not to be used by others from now on.
    Reloader(Reader& reader, core::Log log);

    /// Has this done to the reader, and then a new reading made. What it throws is logged.
    void post(Request request);
    /// The newest reading, once.
    [[nodiscard]] std::optional<Reading> take();
    [[nodiscard]] bool isBusy() const;

private:
    void work(const std::stop_token& stop);
    [[nodiscard]] std::vector<Request> awaitRequests(const std::stop_token& stop);
    void serve(const Request& request);

    Reader& reader_;
    core::Log log_;
    mutable std::mutex mutex_;
    std::condition_variable_any posted_;
    std::vector<Request> requests_;
    std::optional<Reading> reading_;
    bool isWorking_ = true;
    std::jthread thread_;
};

}  // namespace farshore::app
