#pragma once

#include "apps/farshore/viewer/frametimes.hpp"
#include "apps/farshore/viewer/inspector.hpp"
#include "apps/farshore/viewer/liveworld.hpp"
#include "apps/farshore/viewer/overlay.hpp"
#include "apps/farshore/viewer/panels/menu.hpp"
#include "apps/farshore/viewer/panels/settings.hpp"
#include "apps/farshore/viewer/steering.hpp"

namespace farshore::app {

inline constexpr Option playOption{"path", "F.csv", "A flight to play, as R records and `bench --path` reads"};

/// The window of `farshore view`: it turns keys and the mouse into actions, and draws the world and the panels.
class Viewer {
public:
    /// Throws if the world, its settings or the flight have an error.
    Viewer(const Arguments& arguments, Screen screen);

    /// Returns false once the player has quit, and all files are written.
    bool frame();

    [[nodiscard]] LiveWorld& world() { return world_; }

private:
    struct OpenPanels {
        bool help = false;
        bool settings = false;
        bool timings = false;
        bool paging = false;
        bool menu = false;

        friend bool operator==(const OpenPanels&, const OpenPanels&) = default;
    };

    [[nodiscard]] double awaitFrame();
    [[nodiscard]] std::vector<Banner> banners();
    void handle(const SDL_Event& event);
    void perform(Action action);
    void drawPanels();
    void drawWorld();
    void measure(double seconds);
    void retitle();

    void openDropped(const std::filesystem::path& path);
    void toggleRecording();
    void togglePlaying();
    void save();
    void askToQuit();

    Notices notices_;
    std::optional<Flight> firstFlight_;
    LiveWorld world_;
    Host& host_;
    Navigator& navigator_;
    Overlay overlay_;
    SettingsPanel settingsPanel_;
    Inspector inspector_;
    Steering steering_;
    Viewing viewing_;
    OpenPanels open_;
    std::optional<FrameTimes> times_;  ///< While they are shown.

    Clock::time_point start_ = Clock::now();
    Clock::time_point lastFrame_ = start_;
    Clock::time_point lastTitle_ = start_;
    int framesSinceTitle_ = 0;
    bool wantsScreenshot_ = false;
    std::vector<settings::Change> warnedOf_;  ///< The unsaved edits that the player has been asked about.
    bool isDone_ = false;
    Errands errands_;  ///< Last, since their threads use the rest.
};

}  // namespace farshore::app
