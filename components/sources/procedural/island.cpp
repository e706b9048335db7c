#include <algorithm>

#include "components/sources/procedural/builtin.hpp"
#include "components/sources/procedural/relief.hpp"

namespace farshore::sources::procedural {
namespace {

using core::smoothstep;

constexpr int side = Geography::side;
constexpr float cragLimit = 3;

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
        if (knot.inland < -30) return bed;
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
    /// From 0 at a cliff's foot to 1 at its top: three faces that wander apart, with ledges between them and
    /// a broken rim.
    [[nodiscard]] float cliffShare(float inland, float crag, const osg::Vec2f& place) const {
        const float second = crags_.sample(place * osg::Vec2f(0.45F, -0.7F), place * osg::Vec2f(0.7F, 0.45F));
        const auto face = [inland](float foot, float depth) { return smoothstep(foot, foot + depth, inland); };
        const float share = 0.3F * face(-9 - 6 * second, 10) + 0.38F * face(-1 - 5 * crag - 4 * second, 10) +
                            0.32F * face(5 - 7 * crag + 2 * second, 14);
        const float notch = 0.3F * smoothstep(0.9F, -1.2F, second) * (1 - face(12, 30));
        return share * (1 - notch);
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

    std::vector<Knot> knots_ = shapeRelief(planIsland());
    Field crags_ = makeCrags();
    Extent extent_;
};

}  // namespace

std::shared_ptr<const HeightField> makeIsland() {
    return std::make_shared<Island>();
}

}  // namespace farshore::sources::procedural
