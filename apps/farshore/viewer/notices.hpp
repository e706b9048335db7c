#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "components/core/log.hpp"

namespace farshore::app {

/// A line of text over the picture.
struct Banner {
    enum class Kind { News, Warning, Error };

    Kind kind = Kind::News;
    std::string text;
    std::optional<float> progress;  ///< From 0 to 1, for a bar under the text.
};

/// Messages that go to standard error, and show on screen for a few seconds. From any thread.
class Notices {
public:
    void tell(const std::string& news);
    /// It must not outlive this.
    [[nodiscard]] const core::Log& log() const { return log_; }

    /// The last few, oldest first.
    [[nodiscard]] std::vector<Banner> current();

private:
    struct Notice {
        Banner banner;
        std::chrono::steady_clock::time_point end;
    };

    void add(Banner::Kind kind, const std::string& text);

    std::mutex mutex_;
    std::vector<Notice> notices_;
    core::Log log_{[this](const std::string& warning) { add(Banner::Kind::Warning, warning); }};
};

}  // namespace farshore::app
