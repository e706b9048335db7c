#pragma once

#include <vector>

#include "components/sources/procedural/geography.hpp"

namespace farshore::sources::procedural {

inline constexpr float seaFloor = -60;

/// A point of the island's map, in metres. Cliffs and crags are finer than the map, and are made from these.
struct Knot {
    float bed = 0;        ///< The sea bed and the beach, above the floor.
    float land = 0;       ///< What stands on the bed, inland of the cliffs.
    float inland = 0;     ///< From the coast.
    float roughness = 0;  ///< The height of a typical crag.

    void add(const Knot& other, float weight) {
        bed += other.bed * weight;
        land += other.land * weight;
        inland += other.inland * weight;
        roughness += other.roughness * weight;
    }
};

/// Erodes the plan and gives it a sea bed. There is a knot for each point of its fields.
[[nodiscard]] std::vector<Knot> shapeRelief(const Geography& plan);

}  // namespace farshore::sources::procedural
