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
    if (inland > 0) return 3.5F * inland / (inland + 50);
    const float out = -inland * (1 + std::min(cliff, 50.0F) / 35);
    const float shallows = 12 * out / (out + 260) * (1 + 0.2F * banks);
    return mix(-shallows, seaFloor, smoothstep(120.0F, 900.0F, out));
}

std::vector<Knot> mapIsland() {
    const Geography plan = planIsland();
    const Eroded eroded = erode(plan.uplift);
    const Field rounded = blurred(blurred(eroded.heights, 1), 2);
    const Field banks = clouds(side, 21, {.across = 48, .octaves = 3});
    std::vector<Knot> knots;
    knots.reserve(rounded.values.size());
    forEachPoint(side, [&](int x, int y) {
        const osg::Vec2f point = Geography::point(x, y);
        const float fromEdge = Geography::halfWidth - std::max(std::abs(point.x()), std::abs(point.y()));
        const float bed = bedHeight(plan.inland(x, y), plan.uplift.outlets(x, y), banks(x, y)) - seaFloor;
        const float steepness = plan.uplift.steepness(x, y);
        const float rocky = smoothstep(0.35F, 1.1F, steepness);
        const float stream = smoothstep(1000.0F, 20000.0F, eroded.catchments(x, y));
        knots.push_back({.bed = bed * smoothstep(64.0F, 500.0F, fromEdge),
                         .land = mix(rounded(x, y), eroded.heights(x, y), rocky),
                         .inland = plan.inland(x, y),
                         .roughness = plan.wild(x, y) * (0.35F + 2.6F * rocky * (1 - 0.8F * stream))});
    });
    return knots;
}

/// Ridged noise, within `cragLimit` of 0.
Field makeCrags() {
    constexpr int points = 512;
    Field crags(points);
    float strength = 1.2F;
    for (int across = 20; across <= 160; across *= 2, strength *= 0.5F) {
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
        const Span across(point.x());
        const Span up(point.y());
        if (!across.onMap || !up.onMap) return seaFloor;
        std::array<Knot, 4> line;
        for (int i = 0; i < 4; ++i) line[i] = up.blend(&knots_[up.first * side + across.first + i], side);
        return height(across.blend(line.data(), 1), point);
    }

    /// Blends each row of the map once, for all the points along it.
    void read(const core::Grid& grid, std::span<float> heights) const override {
        std::ranges::fill(heights, seaFloor);
        std::vector<Span> columns;
        for (int column = 0; column < grid.side; ++column) columns.emplace_back(grid.point(column, 0).x());
        std::vector<Knot> line(side);
        for (int row = 0; row < grid.side; ++row) {
            const Span up(grid.point(0, row).y());
            int blended = 0;
            for (int column = 0; up.onMap && column < grid.side; ++column) {
                const Span& across = columns[column];
                if (!across.onMap) continue;
                for (blended = std::max(blended, across.first); blended < across.first + 4; ++blended) {
                    line[blended] = up.blend(&knots_[up.first * side + blended], side);
                }
                heights[grid.index(column, row)] =
                    height(across.blend(&line[across.first], 1), grid.point(column, row));
            }
        }
    }

private:
    /// The four knots along one axis that a coordinate lies among.
    struct Span {
        bool onMap = false;
        int first = 0;
        std::array<float, 4> weights{};

        explicit Span(double metres) {
            const double position = (metres + Geography::halfWidth) / Geography::spacing - 1;
            onMap = position >= 0 && position < side - 3;
            if (!onMap) return;
            first = static_cast<int>(position);
            weights = splineWeights(static_cast<float>(position - first));
        }

        [[nodiscard]] Knot blend(const Knot* knots, std::ptrdiff_t stride) const {
            Knot sum;
            for (int i = 0; i < 4; ++i) sum.add(knots[i * stride], weights[i]);
            return sum;
        }
    };

    [[nodiscard]] float height(const Knot& knot, const osg::Vec2f& point) const {
        const float bed = seaFloor + knot.bed;
        if (knot.inland < -30) return bed;
        // Turned, so that the crags' lattice does not line up with the map's or the mesh's.
        const float crag = crags_.sample(point * osg::Vec2f(0.36F, 0.17F), point * osg::Vec2f(-0.17F, 0.36F));
        const float face = knot.inland + 5 * crag;
        const float cliff = 0.15F * smoothstep(-14.0F, 6.0F, face) + 0.85F * smoothstep(0.0F, 24.0F, face);
        return bed + cliff * (knot.land + crag * std::min(knot.roughness, knot.land / 10));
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
