#include "apps/farshore/viewer/errands.hpp"

namespace farshore::app {

void Errands::start(std::function<Sequel()> errand) {
    running_.push_back(std::async(std::launch::async, std::move(errand)));
}

void Errands::collect() {
    for (std::future<Sequel>& errand : running_) {
        if (errand.wait_for(std::chrono::seconds(0)) != std::future_status::ready) continue;
        try {
            errand.get()();
        } catch (const std::exception& error) {
            log_.warnAgain(error.what());
        }
    }
    running_.remove_if([](const std::future<Sequel>& errand) { return !errand.valid(); });
}

void Errands::finish() {
    for (const std::future<Sequel>& errand : running_) errand.wait();
    collect();
}

}  // namespace farshore::app
