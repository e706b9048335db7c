#include "components/settings/watcher.hpp"

#include <algorithm>
#include <condition_variable>
#include <utility>

#include "components/core/error.hpp"
#include "components/core/files.hpp"
#include "components/core/text.hpp"
#include "components/settings/limits.hpp"

namespace farshore::settings {

Watcher::Watcher(const std::vector<std::string>& paths, core::Log log, Listener listener)
    : log_(std::move(log)), listener_(std::move(listener)) {
    Files files;
    for (const std::string& path : paths) files.push_back({path});
    files_ = std::make_shared<const Files>(reread(std::move(files)));
    if (std::ranges::all_of(paths, &std::string::empty)) return;
    thread_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

std::shared_ptr<const Watcher::Files> Watcher::files() const {
    const std::scoped_lock lock(mutex_);
    return files_;
}

Watcher::Files Watcher::reread(Files files) const {
    for (auto& [path, text, saved] : files) {
        text.reset();
        std::error_code absent;
        if (!std::filesystem::is_regular_file(path, absent)) continue;  // Its setting has had a warning for that.
        saved = std::filesystem::last_write_time(path, absent);
        try {
            text = core::plainText(core::readFile(path, maxFileBytes), path);
        } catch (const core::InputError& error) {
            log_.warn(error.what());
        }
    }
    return files;
}

void Watcher::watch(const std::stop_token& stop) {
    std::condition_variable_any pause;
    std::unique_lock lock(mutex_);
    Files seen = *files_;
    while (!pause.wait_for(lock, stop, std::chrono::milliseconds(80), [&] { return stop.stop_requested(); })) {
        lock.unlock();
        const Files before = std::exchange(seen, reread(seen));
        const bool hasChanged = seen == before && seen != *files_;
        for (std::size_t i = 0; hasChanged && i < seen.size(); ++i) {
            if ((*files_)[i].text && !seen[i].text) log_.warnAgain(seen[i].path + " can no longer be read");
            if (listener_ && seen[i] != (*files_)[i]) listener_(seen[i]);
        }
        lock.lock();
        if (hasChanged) files_ = std::make_shared<const Files>(seen);
    }
}

}  // namespace farshore::settings
