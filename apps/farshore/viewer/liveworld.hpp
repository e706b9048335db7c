#pragma once

#include <atomic>

#include "apps/farshore/host.hpp"
#include "apps/farshore/viewer/errands.hpp"
#include "apps/farshore/viewer/navigator.hpp"
#include "apps/farshore/viewer/notices.hpp"
#include "apps/farshore/viewer/reloader.hpp"

namespace farshore::app {

/// A host, and an eye in it, that follow the saves of the world's files and of the settings, and the player's edits.
class LiveWorld {
public:
    /// Throws if the first world or its settings have an error.
    LiveWorld(const Arguments& arguments, Screen screen, const core::Log& log);
    ~LiveWorld();

    [[nodiscard]] Host& host() { return host_; }
    [[nodiscard]] Navigator& navigator() { return navigator_; }
    [[nodiscard]] Edits& edits() { return edits_; }
    /// What is drawn, or will be once it is built.
    [[nodiscard]] const Reading& reading() const { return reading_; }

    /// Both work in the background, and the old picture stays until the new one is ready.
    void open(const std::filesystem::path& path);
    void reopen();

    /// Once a frame, before it is drawn: takes what has been read since the last.
    void update();
    /// A bar, while the first picture or a change takes long enough to notice.
    [[nodiscard]] std::optional<Banner> loading() const;

private:
    void take(Reading reading);
    void replaceSource(Reading reading);
    void moveToWorld(Reading reading);
    void adopt(Reading reading);
    void trackLoading();

    core::Log log_;
    Reader reader_;
    Host host_;
    Navigator navigator_;
    Reading reading_;
    Edits edits_;
    Edits postedEdits_;
    Reloader reloader_;

    bool isFirstPicture_ = true;
    std::optional<Clock::time_point> busySince_;
    std::atomic<float> progress_ = 0;
    std::atomic<bool> isClosing_ = false;
    Errands nextWorld_;  ///< Last, since its threads use the rest.
};

}  // namespace farshore::app
