#pragma once

#include <cstdint>

namespace farshore::core {

/// Scrambles every bit into every other (the SplitMix64 finaliser).
[[nodiscard]] constexpr std::uint64_t hash(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// A hash of a lattice point.
[[nodiscard]] constexpr std::uint64_t hash(std::int64_t x, std::int64_t y, std::uint64_t seed) {
    return hash(static_cast<std::uint64_t>(x) * 0x9e3779b97f4a7c15 +
                static_cast<std::uint64_t>(y) * 0xc2b2ae3d27d4eb4f + (seed + 1) * 0x165667b19e3779f9);
}

/// The same sequence with every standard library, which <random>'s distributions do not promise.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

    constexpr std::uint64_t bits() { return hash(state_ += 0x9e3779b97f4a7c15); }
    /// From 0 up to, and without, 1.
    constexpr float unit() { return static_cast<float>(bits() >> 40) * 0x1p-24F; }
    constexpr float between(float low, float high) { return low + (high - low) * unit(); }

private:
    std::uint64_t state_;
};

}  // namespace farshore::core
