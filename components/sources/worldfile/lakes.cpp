#include "components/sources/worldfile/lakes.hpp"

#include <fmt/core.h>

#include "components/sources/worldfile/figures.hpp"
#include "components/world/course.hpp"

namespace farshore::sources::worldfile {
namespace {

constexpr std::size_t maxLakes = 4096;
constexpr std::size_t maxPoints = 10'000'000;

/// Sorted.
std::vector<float> heightsAlong(Line shore, const HeightField& ground) {
    constexpr std::size_t samples = 200;
    shore.push_back(shore.front());
    std::vector<float> heights;
    for (const osg::Vec3d& point : resampled(shore, samples)) {
        if (ground.extent().area.contains(world::onMap(point))) heights.push_back(ground.at(world::onMap(point)));
    }
    if (heights.empty()) heights.push_back(ground.at(ground.extent().area.centre()));
    std::ranges::sort(heights);
    return heights;
}

world::Lake makeLake(const LakeDescription& description, const Polygon& polygon, const HeightField& ground) {
    world::Lake lake{description.name};
    if (description.level) {
        lake.level = *description.level;
    } else {
        // Not the very lowest, which may be an outlet or a fault in the data.
        const std::vector<float> heights = heightsAlong(polygon.front(), ground);
        lake.level = heights[heights.size() / 10];
    }
    for (const Line& ring : polygon)
        std::ranges::transform(ring, std::back_inserter(lake.outline.emplace_back()), world::onMap);
    return lake;
}

}  // namespace

std::vector<world::Lake> makeLakes(const Description& world, const HeightField& ground, const core::Log& log) {
    std::vector<world::Lake> lakes;
    std::size_t points = 0;
    for (const LakeDescription& description : world.lakes) {
        for (const Polygon& polygon : readPolygons(description.outline, ground, log)) {
            for (const Line& ring : polygon) points += ring.size();
            if (lakes.size() == maxLakes || points > maxPoints) {
                throw description.outline.error(
                    fmt::format("is past the limit of {} lakes with {} points in all", maxLakes, maxPoints));
            }
            lakes.push_back(makeLake(description, polygon, ground));
        }
    }
    return lakes;
}

}  // namespace farshore::sources::worldfile
