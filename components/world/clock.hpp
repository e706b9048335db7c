#pragma once

namespace farshore::world {

/// The world's time in seconds. It is the viewer's simulation time until its speed is changed.
class Clock {
public:
    [[nodiscard]] double at(double simulationTime) const { return reading_ + (simulationTime - since_) * speed_; }
    [[nodiscard]] double speed() const { return speed_; }

    /// From this moment on, with no jump. 0 pauses it.
    void setSpeed(double speed, double simulationTime) {
        reading_ = at(simulationTime);
        since_ = simulationTime;
        speed_ = speed;
    }

private:
    double reading_ = 0;
    double since_ = 0;
    double speed_ = 1;
};

}  // namespace farshore::world
