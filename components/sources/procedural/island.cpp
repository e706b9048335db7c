#include <algorithm>

#include "components/sources/procedural/builtin.hpp"
#include "components/sources/procedural/geography.hpp"

namespace farshore::sources::procedural {
namespace {

using core::smoothstep;

constexpr int side = Geography::side;
constexpr float seaFloor = -60;
constexpr float cragLimit = 3;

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

/// A beach, shallows that are wide off a beach and narrow under a cliff, and then the drop to the floor.
float bedHeight(float inland, float cliff, float banks) {
    inland -= std::min(cliff, 25.0F);  // A cliff stands in the water.
    if (inland > 0) return 5 * inland / (inland + 70);
    const float out = -inland * (1 + std::min(cliff, 50.0F) / 35);
    const float shallows = 12 * out / (out + 260) * (1 + 0.2F * banks);
    return mix(-shallows, seaFloor, smoothstep(120.0F, 900.0F, out));
}

std::vector<Knot> mapIsland() {
    const Geography plan = planIsland();
    const Eroded eroded = erode(plan.uplift);
    const Field rounded = blurred(blurred(eroded.heights, 1), 2);
    const Field banks = clouds(side, 21, {.across = 48, .octaves = 3});
    const Field bendEast = clouds(side, 22, {.across = 24, .octaves = 3, .gain = 0.5F});
    const Field bendNorth = clouds(side, 23, {.across = 24, .octaves = 3, .gain = 0.5F});
    std::vector<Knot> knots;
    knots.reserve(rounded.values.size());
    forEachPoint(side, [&](int x, int y) {
        const osg::Vec2f point = Geography::point(x, y);
        const float fromEdge = Geography::halfWidth - std::max(std::abs(point.x()), std::abs(point.y()));
        const float stack = plan.rocks(x, y) * plan.rocks(x, y) * (35 + 3 * banks(x, y));
        const float bed = bedHeight(plan.inland(x, y), plan.uplift.outlets(x, y) + stack, banks(x, y)) - seaFloor;
        const float steepness = plan.uplift.steepness(x, y);
        const float rocky = smoothstep(0.45F, 1.1F, steepness);
        // Valleys favour the grid's axes a little, so they are bent.
        const float bend = 34 / Geography::spacing * smoothstep(0.0F, 400.0F, plan.inland(x, y));
        const auto bent = [&](const Field& field) {
            return field.sample(x + bend * bendEast(x, y), y + bend * bendNorth(x, y));
        };
        const float stream = smoothstep(1000.0F, 20000.0F, bent(eroded.catchments));
        knots.push_back(
            {.bed = bed * smoothstep(64.0F, 500.0F, fromEdge),
             .land = std::max(stack, mix(bent(rounded), bent(eroded.heights), 0.3F + 0.7F * rocky)),
             .inland = plan.inland(x, y),
             .roughness = plan.wild(x, y) * (0.35F + 3.8F * rocky * (1 - 0.8F * stream)) + plan.rocks(x, y)});
    });
    return knots;
}

/// Ridged noise, within `cragLimit` of 0.
Field makeCrags() {
    constexpr int points = 512;
    Field crags(points);
    float strength = 1.2F;
    for (int across = 20; across <= 160; across *= 2, strength *= 0.55F) {
        const Field octave = clouds(points, across, {.across = across, .octaves = 1});
        forEachPoint(points, [&](int x, int y) { crags(x, y) += strength * (0.8F - std::abs(octave(x, y))); });
    }
    for (float& crag : crags.values) crag = std::clamp(crag, -cragLimit, cragLimit);
    return crags;
}

class Island final : public HeightField {
public:
    Island() {
        const osg::Vec2d corner(Geography::halfWidth, Geography::halfWidth);
        extent_ = {.area = {-corner, corner}, .lowest = seaFloor, .highest = seaFloor, .sampleSpacing = 2};
        for (const Knot& knot : knots_) {
            extent_.highest =
                std::max<double>(extent_.highest, seaFloor + knot.bed + knot.land + knot.roughness * cragLimit);
        }
    }

    [[nodiscard]] const Extent& extent() const override { return extent_; }

    [[nodiscard]] float at(const osg::Vec2d& point) const override {
        if (std::max(std::abs(point.x()), std::abs(point.y())) > Geography::halfWidth - 64) return seaFloor;
        const osg::Vec2f place = point;
        const Knot knot = knotAt(place);
        const float bed = seaFloor + knot.bed;
        if (knot.inland < -32) return bed;
        // Turned, so that the crags' lattice does not line up with the map's or the mesh's.
        const float crag = crags_.sample(place * osg::Vec2f(0.36F, 0.17F), place * osg::Vec2f(-0.17F, 0.36F));
        const float relief = crag * std::min(knot.roughness, knot.land / 10);
        if (knot.inland > 70) return bed + knot.land + relief;
        return bed + (knot.land + relief) * cliffShare(knot.inland, crag, place);
    }

    void read(const core::Grid& grid, std::span<float> heights) const override {
        forEachPoint(grid.side, [&](int x, int y) { heights[grid.index(x, y)] = at(grid.point(x, y)); });
    }

private:
    /// From 0 at a cliff's foot to 1 at its top: three faces that wander apart, with ledges between them.
    [[nodiscard]] float cliffShare(float inland, float crag, const osg::Vec2f& place) const {
        const float second = crags_.sample(place * osg::Vec2f(0.45F, -0.7F), place * osg::Vec2f(0.7F, 0.45F));
        const auto face = [inland](float foot, float depth) { return smoothstep(foot, foot + depth, inland); };
        return 0.3F * face(-9 - 6 * second, 10) + 0.38F * face(-1 - 5 * crag - 4 * second, 10) +
               0.32F * face(5 - 7 * crag + 2 * second, 14);
    }

    [[nodiscard]] Knot knotAt(const osg::Vec2f& place) const {
        const osg::Vec2f position = place / Geography::spacing + osg::Vec2f(side, side) / 2;
        const auto column = static_cast<int>(position.x());
        const auto row = static_cast<int>(position.y());
        const std::array<float, 4> across = splineWeights(position.x() - column);
        const std::array<float, 4> up = splineWeights(position.y() - row);
        Knot sum;
        for (int y = 0; y < 4; ++y) {
            Knot line;
            for (int x = 0; x < 4; ++x) line.add(knots_[(row + y - 1) * side + column + x - 1], across[x]);
            sum.add(line, up[y]);
        }
        return sum;
    }

    std::vector<Knot> knots_ = mapIsland();
    Field crags_ = makeCrags();
    Extent extent_;
};

}  // namespace

std::shared_ptr<const HeightField> makeIsland() {
    return std::make_shared<Island>();
}

}  // namespace farshore::sources::procedural
