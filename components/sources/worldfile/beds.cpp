#include "components/sources/worldfile/beds.hpp"

#include <boost/container/small_vector.hpp>

namespace farshore::sources::worldfile {
namespace {

using core::smoothstep;

// In metres.
constexpr double rimHeight = 0.3;
constexpr double rimReach = 16;
constexpr double splashHeight = 0.1;  ///< Nothing grows so near the water's level.

/// 1 up to `from`, and 0 from `to`.
double fade(double from, double to, double value) {
    return 1 - smoothstep(from, to, value);
}

}  // namespace

double Beds::Basin::heightAt(double inside) const {
    if (inside < 0) return rimHeight * std::min(1.0, -inside / shape->margin);
    const double left = std::max(0.0, 1 - inside / shelf);
    return depth * (left * left - 1);
}

std::optional<world::Course::Foot> Beds::Stream::footAt(const osg::Vec2d& point) const {
    std::optional<world::Course::Foot> nearest = course.nearest(point);
    if (!nearest || nearest->distance <= channel.edge) return nearest;
    const double farthest = std::min(channel.reach, 2 * nearest->distance - channel.edge);
    double sum = 0;
    double total = 0;
    course.forEachFoot(point, [&](const world::Course::Foot& foot) {
        const double nearness = std::max(0.0, farthest - foot.distance);
        sum += foot.level * nearness * nearness;
        total += nearness * nearness;
    });
    if (total > 0) nearest->level = sum / total;
    return nearest;
}

Beds::Beds(std::shared_ptr<const HeightField> ground, world::Waters still, std::span<const world::River> rivers)
    : ground_(std::move(ground)), still_(std::move(still)), extent_(ground_->extent()) {
    const auto include = [this](double lowest, double highest) {
        extent_.lowest = std::min(extent_.lowest, lowest);
        extent_.highest = std::max(extent_.highest, highest);
    };
    std::vector<core::Rect> boxes;
    for (const world::LakeShape& shape : still_.lakeShapes()) {
        const double widest = std::ranges::max(shape.steps) * shape.grid.spacing / world::LakeShape::stepsPerSpacing;
        const double shelf = std::clamp(widest, 1.0, 100.0);
        const Basin basin{&shape, still_.lakeLevels[basins_.size()], shelf, std::clamp(shelf / 6, 1.0, 10.0)};
        basins_.push_back(basin);
        include(basin.level - basin.depth, basin.level + rimHeight);
        boxes.push_back(shape.grid.area().grown(rimReach));
    }
    basinTree_ = world::BoxTree(boxes);
    boxes.clear();
    for (const world::River& river : rivers) {
        const Channel channel(river.width);
        streams_.push_back({channel, {river.line, channel.reach}});
        include(river.line.back().z() - channel.depth, river.line.front().z() + channel.freeboard);
        boxes.push_back(streams_.back().course.bounds());
    }
    streamTree_ = world::BoxTree(boxes);
}

void Beds::read(const core::Grid& grid, std::span<float> heights) const {
    ground_->read(grid, heights);
    std::vector<bool> done;
    const auto carve = [&](int column, int row) {
        if (done.empty()) done.resize(grid.count());
        const std::size_t index = grid.index(column, row);
        if (!done[index]) heights[index] = carved(grid.point(column, row), heights[index]);
        done[index] = true;
    };
    basinTree_.forEachTouching(grid.area(),
                               [&](std::size_t, const core::Rect& box) { world::forEachPointIn(grid, box, carve); });
    streamTree_.forEachTouching(grid.area(), [&](std::size_t stream, const core::Rect&) {
        for (const auto& [column, row] : streams_[stream].course.pointsNear(grid)) carve(column, row);
    });
}

template <class Visit>
void Beds::forEachBasin(const osg::Vec2d& point, Visit visit) const {
    basinTree_.forEachTouching({point, point}, [&](std::size_t basin, const core::Rect&) {
        const double inside = basins_[basin].shape->inside(point);
        if (inside > -rimReach) visit(basins_[basin], inside);
    });
}

float Beds::carved(const osg::Vec2d& point, float ground) const {
    return static_cast<float>(withRivers(point, withLakes(point, ground)));
}

double Beds::clearOfSea(double ground) const {
    return still_.seaLevel ? smoothstep(0.0, rimHeight, ground - *still_.seaLevel) : 1;
}

/// A low rim hides the water's edge where the land is a little too low. Beds come second, so no rim stands in one.
double Beds::withLakes(const osg::Vec2d& point, double ground) const {
    forEachBasin(point, [&](const Basin& basin, double inside) {
        const double margin = basin.shape->margin;
        const double nearShore = inside < 0 ? fade(1.5 * margin, rimReach, -inside) : fade(0, 2 * margin, inside);
        const double share = nearShore * fade(2, 4, basin.level - ground) * clearOfSea(ground);
        ground += share * std::max(0.0, basin.level + basin.heightAt(inside) - ground);
    });
    forEachBasin(point, [&](const Basin& basin, double inside) {
        const double offShore = smoothstep(0.0, std::min(basin.shelf / 3, 6.0), inside);
        const double share = offShore * fade(1.5, 3, ground - basin.level);
        ground -= share * std::max(0.0, ground - basin.level - basin.heightAt(inside));
    });
    return ground;
}

/// In three rounds, so that no river's valley lowers another's bank, and no bank dams another's channel.
double Beds::withRivers(const osg::Vec2d& point, double ground) const {
    struct Pull {
        double height;
        double ofBank;
        double ofChannel;
    };
    boost::container::small_vector<Pull, 4> pulls;
    streamTree_.forEachTouching({point, point}, [&](std::size_t stream, const core::Rect&) {
        const Channel& channel = streams_[stream].channel;
        if (const auto foot = streams_[stream].footAt(point)) {
            pulls.push_back({foot->level + channel.heightAt(foot->distance),
                             fade(channel.edge, channel.reach, foot->distance),
                             fade(channel.edge, std::lerp(channel.edge, channel.reach, 0.3), foot->distance)});
        }
    });
    if (pulls.empty()) return ground;
    double onLand = clearOfSea(ground);
    forEachBasin(point, [&](const Basin& basin, double inside) { onLand *= fade(-basin.shape->margin, 0, inside); });

    for (const Pull& pull : pulls) ground -= pull.ofBank * std::max(0.0, ground - pull.height);
    const double cut = ground;
    for (const Pull& pull : pulls) ground += pull.ofBank * onLand * std::max(0.0, pull.height - ground);
    for (const Pull& pull : pulls) ground -= pull.ofChannel * std::max(0.0, ground - std::max(pull.height, cut));
    return ground;
}

bool Beds::mayTouch(const core::Rect& area) const {
    bool any = false;
    basinTree_.forEachTouching(area, [&](std::size_t, const core::Rect&) { any = true; });
    streamTree_.forEachTouching(
        area, [&](std::size_t stream, const core::Rect&) { any = any || streams_[stream].course.mayReach(area); });
    return any;
}

bool Beds::isWet(const osg::Vec2d& point, float height) const {
    bool wet = false;
    forEachBasin(point, [&](const Basin& basin, double inside) {
        wet = wet || (inside >= -basin.shape->margin && height < basin.level + splashHeight);
    });
    streamTree_.forEachTouching({point, point}, [&](std::size_t stream, const core::Rect&) {
        const auto foot = streams_[stream].course.nearest(point);
        wet = wet || (foot && foot->distance <= streams_[stream].channel.edge && height < foot->level + splashHeight);
    });
    return wet;
}

float Beds::shoreAt(const osg::Vec2d& point, float height, double footprint) const {
    const double blur = std::max(1.0, footprint / 2);
    double share = 0;
    forEachBasin(point, [&](const Basin& basin, double inside) {
        const double within = smoothstep(-blur, blur, inside + basin.shape->margin / 2);
        share = std::max(share, within * fade(rimHeight, 3 * rimHeight, height - basin.level));
    });
    streamTree_.forEachTouching({point, point}, [&](std::size_t stream, const core::Rect&) {
        if (const auto foot = streams_[stream].course.nearest(point)) {
            const auto within = [&](double edge) { return smoothstep(-blur, blur, edge - foot->distance); };
            const double edge = streams_[stream].channel.edge;
            share = std::max(share, within(edge) - within(-edge));
        }
    });
    return static_cast<float>(share);
}

}  // namespace farshore::sources::worldfile
