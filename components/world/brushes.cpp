#include "components/world/brushes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <osg/Vec2f>

#include "components/world/boxtree.hpp"

namespace farshore::world {
namespace {

/// Calls `visit(index, weight)`. On a grid that is too coarse for it, a brush is wider and weaker, with the same
/// volume: otherwise a mound would be a hill or nothing, by chance.
template <class Visit>
void forEachUnder(const GroundEdit& edit, const core::Grid& grid, const WorldInfo& info, Visit visit) {
    const bool isCoarse = grid.spacing > 1.5 * info.cellSize / cellIntervals;
    const double radius = isCoarse ? std::max(edit.radius, grid.spacing) : edit.radius;
    const double strength = edit.strength * (edit.radius / radius) * (edit.radius / radius);
    const double inner = radius * edit.hardness;
    forEachPointIn(grid, core::Rect{edit.centre, edit.centre}.grown(radius), [&](int column, int row) {
        const double distance = (grid.point(column, row) - edit.centre).length();
        if (distance >= radius) return;
        const double fall = distance <= inner ? 0 : core::smoothstep(inner, radius, distance);
        visit(grid.index(column, row), strength * (1 - fall));
    });
}

osg::Vec2f slopeAt(const std::vector<float>& heights, const core::Grid& grid, int column, int row) {
    const auto along = [&](int east, int north) {
        const auto [west, south] = std::pair(std::max(column - east, 0), std::max(row - north, 0));
        const auto [right, top] =
            std::pair(std::min(column + east, grid.side - 1), std::min(row + north, grid.side - 1));
        const float rise = heights[grid.index(right, top)] - heights[grid.index(west, south)];
        return static_cast<float>(rise / (grid.spacing * (right - west + top - south)));
    };
    return {along(1, 0), along(0, 1)};
}

/// What the normal knew that the old heights did not is kept, as far as the ground's roughness is.
osg::Vec3f turned(const osg::Vec3f& normal, const osg::Vec2f& before, const osg::Vec2f& after, float roughness) {
    const osg::Vec2f own = osg::Vec2f(-normal.x(), -normal.y()) / std::max(normal.z(), 0.01F);
    const osg::Vec3f up(-(after + (own - before) * roughness), 1);
    return up / up.length();
}

}  // namespace

void Brushes::shape(std::span<float> heights, std::span<float> roughness) const {
    for (const GroundEdit* edit : edits) {
        const bool flattens = edit->kind == GroundEdit::Kind::Flatten;
        forEachUnder(*edit, grid, info, [&](std::size_t i, double weight) {
            const double old = heights[i];
            const double moved = flattens ? std::lerp(old, edit->height, weight) : old + edit->height * weight;
            heights[i] = static_cast<float>(std::clamp(moved, std::min(info.lowest, old), std::max(info.highest, old)));
            if (flattens && !roughness.empty()) roughness[i] *= static_cast<float>(1 - weight);
        });
    }
}

void Brushes::shape(Ground& ground) const {
    if (ground.normals.empty() || grid.side < 2 || !(grid.spacing > 0)) {
        shape(ground.heights);
        return;
    }
    const std::vector<float> old = ground.heights;
    std::vector<float> roughness(grid.count(), 1);
    shape(ground.heights, roughness);
    for (int row = 0; row < grid.side; ++row) {
        for (int column = 0; column < grid.side; ++column) {
            const std::size_t i = grid.index(column, row);
            const osg::Vec2f before = slopeAt(old, grid, column, row);
            const osg::Vec2f after = slopeAt(ground.heights, grid, column, row);
            if (before != after || roughness[i] < 1)
                ground.normals[i] = turned(ground.normals[i], before, after, roughness[i]);
        }
    }
}

void Brushes::paint(std::vector<LayerWeights>& layers) const {
    // In floats, or faint dabs would round to nothing.
    std::map<LayerId, std::vector<float>> planes;
    for (const LayerWeights& layer : layers) planes[layer.layer].assign_range(layer.weights);
    for (const GroundEdit* edit : edits) {
        std::vector<float>& own = planes[edit->layer];
        own.resize(grid.count());
        forEachUnder(*edit, grid, info, [&](std::size_t i, double weight) {
            for (auto& [id, plane] : planes) plane[i] *= static_cast<float>(1 - weight);
            own[i] += static_cast<float>(255 * weight);
        });
    }
    layers.clear();
    for (const auto& [id, plane] : planes) {
        std::vector<std::uint8_t> weights(plane.size());
        std::ranges::transform(plane, weights.begin(), [](float weight) { return core::toByte(weight / 255); });
        if (std::ranges::any_of(weights, std::identity())) layers.emplace_back(id, std::move(weights));
    }
}

void Brushes::cut(std::span<std::uint8_t> holes) const {
    const double spacing = info.cellSize / cellIntervals;
    const auto middle = [spacing](double along) { return (std::floor(along / spacing) + 0.5) * spacing; };
    for (const GroundEdit* edit : edits) {
        const core::Rect area = core::Rect{edit->centre, edit->centre}.grown(edit->radius + spacing);
        forEachPointIn(grid, area, [&](int column, int row) {
            const osg::Vec2d point = grid.point(column, row);
            if ((osg::Vec2d(middle(point.x()), middle(point.y())) - edit->centre).length() <= edit->radius)
                holes[grid.index(column, row)] = edit->kind == GroundEdit::Kind::Cut ? 1 : 0;
        });
    }
}

}  // namespace farshore::world
