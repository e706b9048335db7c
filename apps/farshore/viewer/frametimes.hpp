#pragma once

#include <deque>
#include <span>
#include <vector>

#include "components/render/counters.hpp"

namespace farshore::app {

/// The last few seconds of frames, in milliseconds.
class FrameTimes {
public:
    static constexpr std::size_t length = 240;

    /// Each is NaN where it was not measured.
    struct Sample {
        double frame = 0;
        double cull = 0;
        double draw = 0;
        double gpu = 0;
    };

    void add(const Sample& sample, std::span<const render::PassTime> passes);

    /// Oldest first.
    [[nodiscard]] const std::deque<Sample>& samples() const { return samples_; }
    /// Those of the last frame, smoothed so that they can be read.
    [[nodiscard]] const std::vector<render::PassTime>& passes() const { return passes_; }

private:
    std::deque<Sample> samples_;
    std::vector<render::PassTime> passes_;
};

}  // namespace farshore::app
