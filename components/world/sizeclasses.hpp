#pragma once

#include <array>

namespace farshore::world {

/// How far from its origin any object is looked for.
inline constexpr double objectReachMetres = 40;

/// A search for the objects that reach a place takes the larger ones from further away.
struct SizeClass {
    double reach = 0;
    float minRadius = 0;
};

/// Each holds objects 4 times larger than the last, and looks that much further. The last holds radii over 64 km.
[[nodiscard]] constexpr std::array<SizeClass, 8> sizeClasses(double unitsPerMetre) {
    constexpr double ratio = 4;
    constexpr double reachInRadii = 2.5;  // A model whose origin is within its bounding sphere reaches 2.
    std::array<SizeClass, 8> classes{};
    double least = 0;
    double greatest = objectReachMetres / reachInRadii * unitsPerMetre;
    for (SizeClass& size : classes) {
        size = {greatest * reachInRadii, static_cast<float>(least)};
        least = greatest;
        greatest *= ratio;
    }
    return classes;
}

}  // namespace farshore::world
