#include "apps/farshore/viewer/frametimes.hpp"

#include <algorithm>
#include <cmath>

namespace farshore::app {

void FrameTimes::add(const Sample& sample, std::span<const render::PassTime> passes) {
    samples_.push_back(sample);
    if (samples_.size() > length) samples_.pop_front();

    constexpr double memoryMilliseconds = 300;
    const double kept = std::exp(-sample.frame / memoryMilliseconds);
    std::vector<render::PassTime> next(std::from_range, passes);
    for (auto& [name, milliseconds] : next) {
        const auto before = std::ranges::find(passes_, name, &render::PassTime::name);
        if (before != passes_.end()) milliseconds = std::lerp(milliseconds, before->milliseconds, kept);
    }
    passes_ = std::move(next);
}

}  // namespace farshore::app
