#include "components/sources/procedural/relief.hpp"

#include <algorithm>

#include "components/core/geometry.hpp"

namespace farshore::sources::procedural {
namespace {

using core::smoothstep;

constexpr int side = Geography::side;

/// A beach, shallows that are wide off a beach and narrow under a cliff, and then the drop to the floor.
float bedHeight(float inland, float cliff, float banks) {
    inland -= std::min(cliff, 25.0F);  // A cliff stands in the water.
    if (inland > 0) return 5 * inland / (inland + 70);
    const float out = -inland * (1 + std::min(cliff, 50.0F) / 35);
    const float shallows = 12 * out / (out + 260) * (1 + 0.2F * banks);
    return mix(-shallows, seaFloor, smoothstep(120.0F, 900.0F, out));
}

/// Sharp where the ground is steep, and rounded by its soil where it is not.
void addHills(std::vector<Knot>& knots, const Geography& plan) {
    const Eroded eroded = erode(plan.uplift);
    const Field rounded = blurred(blurred(eroded.heights, 1), 2);
    const Field bendEast = clouds(side, 22, {.across = 24, .octaves = 3, .gain = 0.5F});
    const Field bendNorth = clouds(side, 23, {.across = 24, .octaves = 3, .gain = 0.5F});
    forEachPoint(side, [&](int x, int y) {
        Knot& knot = knots[rounded.index(x, y)];
        if (knot.inland < -100) return;
        // Valleys favour the grid's axes a little, so they are bent.
        const float bend = 34 / Geography::spacing * smoothstep(0.0F, 400.0F, knot.inland);
        const auto bent = [&](const Field& field) {
            return field.sample(x + bend * bendEast(x, y), y + bend * bendNorth(x, y));
        };
        const float rocky = smoothstep(0.45F, 1.1F, plan.uplift.steepness(x, y));
        const float stream = smoothstep(1000.0F, 20000.0F, bent(eroded.catchments));
        knot.land = std::max(knot.land, mix(bent(rounded), bent(eroded.heights), 0.3F + 0.7F * rocky));
        knot.roughness += plan.wild(x, y) * (0.35F + 3.8F * rocky * (1 - 0.8F * stream));
    });
}

std::vector<Knot> bedAndStacks(const Geography& plan) {
    const Field banks = clouds(side, 21, {.across = 48, .octaves = 3});
    std::vector<Knot> knots;
    knots.reserve(banks.values.size());
    forEachPoint(side, [&](int x, int y) {
        const osg::Vec2f point = Geography::point(x, y);
        const float fromEdge = Geography::halfWidth - std::max(std::abs(point.x()), std::abs(point.y()));
        const float stack = plan.rocks(x, y) * plan.rocks(x, y) * (35 + 3 * banks(x, y));
        const float bed = bedHeight(plan.inland(x, y), plan.uplift.outlets(x, y) + stack, banks(x, y));
        knots.push_back({.bed = (bed - seaFloor) * smoothstep(100.0F, 500.0F, fromEdge),
                         .land = stack,
                         .inland = plan.inland(x, y),
                         .roughness = plan.rocks(x, y)});
    });
    return knots;
}

}  // namespace

std::vector<Knot> shapeRelief(const Geography& plan) {
    std::vector<Knot> knots = bedAndStacks(plan);
    addHills(knots, plan);
    return knots;
}

}  // namespace farshore::sources::procedural
