#include "components/sources/procedural/geography.hpp"

#include <algorithm>

#include "components/core/geometry.hpp"

namespace farshore::sources::procedural {
namespace {

using core::smoothstep;

struct Disc {
    float x;
    float y;
    float radius;

    /// Metres within its edge; negative outside.
    [[nodiscard]] float depth(const osg::Vec2f& point) const { return radius - (point - osg::Vec2f(x, y)).length(); }
    /// 1 at its centre, easing to 0 at its edge.
    [[nodiscard]] float weight(const osg::Vec2f& point) const { return smoothstep(0.0F, radius, depth(point)); }
};

constexpr std::array<Disc, 12> lands{{{0, 250, 2050},
                                      {-1500, 200, 1250},
                                      {1650, 1000, 1250},
                                      {-520, -1720, 430},
                                      {-380, -2120, 150},
                                      {900, -1400, 680},
                                      {660, -2060, 200},
                                      {-2450, -750, 430},
                                      {-700, 2300, 520},
                                      {2650, 1850, 420},
                                      {2450, -1150, 260},
                                      {1900, -2050, 110}}};
/// Each has a beach. The first is the village's.
constexpr std::array<Disc, 6> bays{{{170, -1810, 270},
                                    {-1500, -1330, 330},
                                    {2080, -380, 380},
                                    {-1600, 1650, 400},
                                    {650, 2250, 330},
                                    {-2800, 150, 230}}};
constexpr std::array<Disc, 6> massifs{{{-100, 150, 2500},
                                       {-150, 150, 1100},
                                       {-1600, 150, 1200},
                                       {1600, 1050, 1300},
                                       {-650, -1400, 560},
                                       {1150, -900, 520}}};
/// Rock that stands in the sea, whatever the coast does: the lighthouse's point, and stacks.
constexpr std::array<Disc, 10> stacks{{{372, -1800, 50},
                                       {455, -1785, 55},
                                       {288, -1862, 15},
                                       {-70, -1985, 34},
                                       {-2, -1960, 15},
                                       {-62, -2275, 19},
                                       {-290, -2420, 24},
                                       {700, -2420, 24},
                                       {-2960, -1090, 36},
                                       {-3060, -1180, 24}}};
constexpr Disc village{170, -1520, 470};

/// The greater of two depths, with the corner between them filled over `width`.
float smoothMax(float a, float b, float width) {
    const float overlap = std::max(0.0F, width - std::abs(a - b));
    return std::max(a, b) + overlap * overlap / (4 * width);
}

template <std::size_t count>
float deepest(const std::array<Disc, count>& discs, const osg::Vec2f& point, float fillet) {
    float depth = -1e4F;
    for (const Disc& disc : discs) depth = smoothMax(depth, disc.depth(point), fillet);
    return depth;
}

/// A smooth function of the map, worked out at every eighth point.
template <class Function>
Field sketch(Function&& function) {
    Field field(Geography::side / 8);
    forEachPoint(field.side, [&](int x, int y) { field(x, y) = function(Geography::point(x * 8, y * 8)); });
    return resampled(field, Geography::side);
}

}  // namespace

Geography planIsland() {
    constexpr int side = Geography::side;
    const Field land = sketch([](const osg::Vec2f& point) { return deepest(lands, point, 250); });
    const Field bay = sketch([](const osg::Vec2f& point) { return deepest(bays, point, 1); });
    const Field mountain = sketch([](const osg::Vec2f& point) {
        float clear = 1;
        for (const Disc& massif : massifs) clear *= 1 - massif.weight(point);
        return 1 - clear;
    });
    const Field ragged = clouds(side, 11, {.across = 16, .octaves = 5, .gain = 0.6F});
    const Field bluffs = clouds(side, 12, {.across = 16, .octaves = 4});
    const Field hardness = clouds(side, 13, {.across = 20, .octaves = 5, .gain = 0.9F});

    Geography plan;
    plan.wild = sketch([](const osg::Vec2f& point) { return smoothstep(330.0F, 0.0F, village.depth(point)); });
    const Field unplanned =
        sketch([](const osg::Vec2f& point) { return smoothstep(500.0F, 1500.0F, -village.depth(point)); });
    const Field stack = sketch([](const osg::Vec2f& point) { return deepest(stacks, point, 30); });
    forEachPoint(side, [&](int x, int y) {
        const float wild = plan.wild(x, y);
        const float wander = ragged(x, y) * mix(55.0F, 115.0F, unplanned(x, y));
        const float cove = bay(x, y) - wander * mix(0.15F, 0.7F, wild);
        const float inland = -smoothMax(-land(x, y) - wander, cove, 90);
        const float rock = stack(x, y) > -60 ? deepest(stacks, Geography::point(x, y), 30) : stack(x, y);
        plan.inland(x, y) = std::max(inland, rock);

        const float exposed = smoothstep(-10.0F, -170.0F, cove) * wild;
        const float cliff = 80 * exposed * smoothstep(-1.5F, 1.5F, bluffs(x, y) * mix(0.4F, 1.0F, unplanned(x, y)));
        plan.uplift.outlets(x, y) = cliff;
        plan.rocks(x, y) = smoothstep(-150.0F, 10.0F, rock);
        if (inland <= 0) return;
        const float hills = (0.52F + 0.46F * mountain(x, y)) * std::max(0.3F, 1 + 0.25F * hardness(x, y));
        const float behindBeach = mix(smoothstep(0.0F, 200.0F, inland), 1.0F, exposed);
        plan.uplift.steepness(x, y) = mix(0.17F * smoothstep(-12.0F, 70.0F, inland), hills, wild * behindBeach);
        plan.uplift.resistance(x, y) = 0.76F * mountain(x, y) * mountain(x, y) + 0.6F * (1 - wild);
    });
    return plan;
}

}  // namespace farshore::sources::procedural
