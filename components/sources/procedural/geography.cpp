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

constexpr std::array<Disc, 8> lands{{{0, 300, 2150},
                                     {-1500, 0, 1450},
                                     {1600, 900, 1350},
                                     {-950, -1750, 620},
                                     {1250, -1250, 800},
                                     {950, -2150, 330},
                                     {-2550, -1000, 420},
                                     {2750, -1150, 230}}};
/// Each has a beach. The first is the village's.
constexpr std::array<Disc, 5> bays{
    {{200, -1950, 430}, {-1950, -1600, 420}, {2350, -450, 480}, {-1500, 1900, 560}, {900, 2500, 420}}};
constexpr std::array<Disc, 4> massifs{{{-150, 450, 2100}, {-1500, 100, 1300}, {1450, 900, 1400}, {-850, -1350, 750}}};
constexpr std::array<Disc, 5> stacks{
    {{-520, -2390, 34}, {-430, -2460, 22}, {-640, -2520, 27}, {1010, -2600, 30}, {-3090, -1230, 36}}};
constexpr Disc village{200, -1450, 650};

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

/// A smooth function of the map, worked out at every fourth point.
template <class Function>
Field sketch(Function&& function) {
    Field field(Geography::side / 4);
    forEachPoint(field.side, [&](int x, int y) { field(x, y) = function(Geography::point(x * 4, y * 4)); });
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
    const Field ragged = clouds(side, 11, {.across = 14, .octaves = 5, .gain = 0.52F});
    const Field bluffs = clouds(side, 12, {.across = 12, .octaves = 3});
    const Field hardness = clouds(side, 13, {.across = 16, .octaves = 5, .gain = 0.75F});

    Geography plan;
    plan.wild = sketch([](const osg::Vec2f& point) { return smoothstep(430.0F, 0.0F, village.depth(point)); });
    forEachPoint(side, [&](int x, int y) {
        const float wild = plan.wild(x, y);
        const float exposed = smoothstep(-40.0F, -330.0F, bay(x, y));
        const float coast = land(x, y) + 95 * ragged(x, y) * mix(0.4F, 1.0F, wild);
        const float inland = -smoothMax(-coast, bay(x, y) + 25 * ragged(x, y) * wild, 120);
        const float stack = coast < 0 && coast > -600 ? deepest(stacks, Geography::point(x, y), 1) : -1e4F;
        plan.inland(x, y) = std::max(inland, stack);

        const float cliff = 75 * exposed * smoothstep(-1.1F, 1.4F, bluffs(x, y));
        plan.uplift.outlets(x, y) = mix(cliff, 42.0F, smoothstep(-70.0F, -20.0F, stack));
        if (inland <= 0) return;
        const float hills = (0.36F + 1.25F * mountain(x, y)) * std::max(0.3F, 1 + 0.24F * hardness(x, y));
        const float behindBeach = mix(smoothstep(0.0F, 260.0F, inland), 1.0F, exposed);
        plan.uplift.steepness(x, y) = mix(0.15F, hills, wild * behindBeach);
    });
    return plan;
}

}  // namespace farshore::sources::procedural
