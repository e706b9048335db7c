#include "apps/farshore/viewer/reloader.hpp"

#include <utility>

#include "components/settings/watcher.hpp"

namespace farshore::app {

Reloader::Reloader(Reader& reader, core::Log log)
    : reader_(reader), log_(std::move(log)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Reloader::post(Request request) {
    const std::scoped_lock lock(mutex_);
    requests_.push_back(std::move(request));
    posted_.notify_one();
}

std::optional<Reading> Reloader::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(reading_, std::nullopt);
}

bool Reloader::isBusy() const {
    const std::scoped_lock lock(mutex_);
    return isWorking_ || !requests_.empty() || reading_;
}

void Reloader::work(const std::stop_token& stop) {
    const auto onSave = [this](const settings::Watcher::File& file) {
        post([path = file.path](Reader& reader) { reader.noteSave(path); });
    };
    const core::Log silent{core::Log::Sink()};  // The reader reports what is wrong with a file.
    std::vector<std::string> watched;
    std::optional<settings::Watcher> watcher;
    while (!stop.stop_requested()) {
        if (reader_.files() == watched) {
            for (const Request& request : awaitRequests(stop)) serve(request);
        } else {
            watched = reader_.files();
            watcher.emplace(watched, silent, onSave);
            reader_.noteMissedSaves();
        }
        if (stop.stop_requested()) return;
        std::optional reading = reader_.read();
        const std::scoped_lock lock(mutex_);
        reading_.swap(reading);
    }
}

std::vector<Reloader::Request> Reloader::awaitRequests(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    isWorking_ = false;
    isWorking_ = posted_.wait(lock, stop, [this] { return !requests_.empty(); });
    return std::exchange(requests_, {});
}

void Reloader::serve(const Request& request) {
    try {
        request(reader_);
    } catch (const std::exception& error) {
        log_.warnAgain(error.what());
    }
}

}  // namespace farshore::app
