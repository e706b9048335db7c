#include "apps/farshore/viewer/navigator.hpp"

#include <utility>

namespace farshore::app {
namespace {

constexpr double longestStep = 0.25;          ///< Seconds. After a stall the eye does not leap.
constexpr double leastRowSeconds = 1.0 / 75;  ///< Every frame at 60 a second, and an hour fits in a file.

}  // namespace

Navigator::Navigator(const std::shared_ptr<const world::WorldSource>& source, const Pose& start, double nearClip,
                     const core::Log& log)
    : pilot_(start, source->info(), nearClip), ground_(std::make_shared<GroundProbe>(source, onMap(start.eye), log)) {}

void Navigator::jumpTo(const Pose& pose) {
    playTime_.reset();
    pilot_.jumpTo(pose);
}

void Navigator::advance(const Controls& controls, double seconds) {
    const bool takesOver = controls.move.length2() > 0 || controls.turn.length2() > 0 || controls.toggleWalking;
    if (takesOver || played() >= 1.0) playTime_.reset();
    const HeightMap& ground = ground_->follow(onMap(pose().eye));
    if (playTime_) {
        pilot_.jumpTo(poseAt(flight_, *playTime_ += seconds));
    } else {
        pilot_.advance(controls, std::min(seconds, longestStep), ground);
    }
    speed_ = pilot_.speed(controls.fast, ground);
    if (recorded_) record(seconds);
}

void Navigator::record(double seconds) {
    recorded_ = std::min(*recorded_ + seconds, longestFlightSeconds);
    if (*recorded_ - recording_.back().seconds >= leastRowSeconds) recording_.push_back({*recorded_, pose()});
}

void Navigator::startRecording() {
    recording_ = {{0, pose()}};
    recorded_ = 0;
}

std::optional<Flight> Navigator::stopRecording() {
    recorded_.reset();
    if (recording_.size() < 2) return std::nullopt;
    setFlight(std::exchange(recording_, {}));
    return flight_;
}

void Navigator::setFlight(Flight flight) {
    flight_ = std::move(flight);
    playTime_.reset();
}

void Navigator::setPlaying(bool on) {
    playTime_ = on && hasFlight() ? std::optional(0.0) : std::nullopt;
}

std::optional<double> Navigator::played() const {
    return playTime_.transform([this](double seconds) { return std::min(seconds / flight_.back().seconds, 1.0); });
}

}  // namespace farshore::app
