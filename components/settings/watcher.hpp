#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "components/core/log.hpp"

namespace farshore::settings {

/// Keeps up with the text of a few files of at most 1 MiB, on a thread of its own. A change shows once it has lasted
/// from one look to the next, within 0.2 s, so a save in several steps or by renaming is one change.
class Watcher {
public:
    struct File {
        std::string path;
        std::optional<std::string> text;  ///< Nothing if it cannot be read.
        std::filesystem::file_time_type saved;

        friend bool operator==(const File&, const File&) = default;
    };
    using Files = std::vector<File>;
    using Listener = std::function<void(const File& changed)>;

    /// Reads them at once. An empty path is never read. The listener is called on the watcher's thread.
    Watcher(const std::vector<std::string>& paths, core::Log log, Listener listener = {});

    /// From any thread. The pointer is the same until a file changes.
    [[nodiscard]] std::shared_ptr<const Files> files() const;

private:
    [[nodiscard]] Files reread(Files files) const;
    void watch(const std::stop_token& stop);

    core::Log log_;
    Listener listener_;
    mutable std::mutex mutex_;
    std::shared_ptr<const Files> files_;
    std::jthread thread_;
};

}  // namespace farshore::settings
