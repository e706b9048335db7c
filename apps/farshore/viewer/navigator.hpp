#pragma once

#include <memory>
#include <optional>

#include "apps/farshore/flight.hpp"
#include "apps/farshore/groundprobe.hpp"
#include "apps/farshore/pilot.hpp"

namespace farshore::app {

/// The viewer's eye, which the player steers or a flight carries, and the recording of where it goes.
class Navigator {
public:
    Navigator(const std::shared_ptr<const world::WorldSource>& source, const Pose& start, double nearClip,
              const core::Log& log);

    /// `info` must outlive its use.
    void setWorld(const world::WorldInfo& info, double nearClip) { pilot_.setWorld(info, nearClip); }
    void setGround(std::shared_ptr<GroundProbe> ground) { ground_ = std::move(ground); }
    void jumpTo(const Pose& pose);

    /// Moving or turning takes over from a flight.
    void advance(const Controls& controls, double seconds);

    [[nodiscard]] Pose pose() const { return pilot_.pose(); }
    [[nodiscard]] bool isWalking() const { return pilot_.walking(); }
    /// In units a second, with a key held.
    [[nodiscard]] double speed() const { return speed_; }

    void startRecording();
    /// It is also kept, to be played. Nothing if it is too short to be a flight.
    [[nodiscard]] std::optional<Flight> stopRecording();
    /// How long the recording is so far, if one is being made.
    [[nodiscard]] std::optional<double> recorded() const { return recorded_; }

    void setFlight(Flight flight);
    [[nodiscard]] bool hasFlight() const { return !flight_.empty(); }
    /// From the flight's start, if there is one.
    void setPlaying(bool on);
    /// The share of the flight that has been played, if it is being.
    [[nodiscard]] std::optional<double> played() const;

private:
    void record(double seconds);

    Pilot pilot_;
    std::shared_ptr<GroundProbe> ground_;
    double speed_ = 0;
    Flight recording_;
    std::optional<double> recorded_;
    Flight flight_;
    std::optional<double> playTime_;
};

}  // namespace farshore::app
