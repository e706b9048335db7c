#include "components/core/log.hpp"

#include <cstdio>
#include <mutex>
#include <unordered_set>

namespace farshore::core {

struct Log::Shared {
    Sink sink;
    std::mutex mutex;
    std::unordered_set<std::string> said;
};

Log::Log() : Log([](const std::string& message) { std::fprintf(stderr, "warning: %s\n", message.c_str()); }) {}

Log::Log(Sink sink) : shared_(std::make_shared<Shared>()) {
    shared_->sink = sink ? std::move(sink) : [](const std::string&) {};
}

void Log::warn(const std::string& message) const {
    const std::scoped_lock lock(shared_->mutex);
    if (shared_->said.insert(message).second) shared_->sink(message);
}

void Log::warnAgain(const std::string& message) const {
    const std::scoped_lock lock(shared_->mutex);
    shared_->sink(message);
}

bool Log::attempt(const char* consequence, const std::function<void()>& work) const {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        warn(std::string(consequence) + ": " + error.what());
    } catch (...) {
        warn(std::string(consequence) + ": the world's source failed");
    }
    return false;
}

}  // namespace farshore::core
