#include "components/water/ribbons.hpp"

#include <algorithm>

#include "components/core/segment.hpp"

namespace farshore::water {

Ribbon::Ribbon(const world::River& river, std::size_t first, std::size_t last)
    : width_(river.width), mouthLevel_(river.line.back().z()) {
    const auto heading = [&](std::size_t from) {
        osg::Vec2d along(river.line[from + 1].x() - river.line[from].x(),
                         river.line[from + 1].y() - river.line[from].y());
        along.normalize();
        return along;
    };
    double length = 0;
    for (std::size_t i = first; i <= last; ++i) {
        osg::Vec2d along = heading(i == 0 ? 0 : i - 1) + heading(std::min(i, river.line.size() - 2));
        const double mitre = 2 / std::max(along.normalize(), 1.0);
        const osg::Vec3d toLeft(-along.y(), along.x(), 0);
        const Section& section = sections_.emplace_back(
            river.line[i], toLeft * (mitre * river.width * world::Waters::riverOverlap / 2), along * river.speed);
        bounds.expandBy(section.middle + section.toLeft);
        bounds.expandBy(section.middle - section.toLeft);
        if (i > first) length += (river.line[i] - river.line[i - 1]).length();
    }
    interval_ = length / static_cast<double>(last - first);
    area = length * river.width;
}

void Ribbon::lay(const osg::Vec3d& eye, double pixel, std::vector<RibbonVertex>& vertices) const {
    constexpr double leastPixels = 4;
    const auto stride = static_cast<std::size_t>(std::clamp(leastPixels * pixel / (interval_ + 1e-9), 1.0, 1e3));
    const auto edge = [&](std::size_t i, double side) {
        const Section& section = sections_[std::min(i, sections_.size() - 1)];
        return RibbonVertex{section.middle + section.toLeft * side - eye, section.flow,
                            static_cast<float>(side * world::Waters::riverOverlap), static_cast<float>(width_),
                            static_cast<float>(section.middle.z() - mouthLevel_)};
    };
    for (std::size_t i = 0; i + 1 < sections_.size(); i += stride) {
        vertices.insert(vertices.end(), {edge(i, 1), edge(i, -1), edge(i + stride, -1), edge(i, 1),
                                         edge(i + stride, -1), edge(i + stride, 1)});
    }
}

double Ribbon::levelNear(const osg::Vec3d& eye) const {
    osg::Vec3d nearest = sections_.front().middle;
    for (std::size_t i = 1; i < sections_.size(); ++i) {
        const osg::Vec3d& from = sections_[i - 1].middle;
        const osg::Vec3d along = sections_[i].middle - from;
        const osg::Vec3d point = from + along * core::nearestShare(eye - from, along);
        if ((point - eye).length2() < (nearest - eye).length2()) nearest = point;
    }
    return nearest.z();
}

std::vector<Ribbon> ribbonsOf(std::span<const world::River> rivers) {
    constexpr std::size_t intervals = 32;
    std::vector<Ribbon> ribbons;
    for (const world::River& river : rivers) {
        for (std::size_t first = 0; first + 1 < river.line.size(); first += intervals)
            ribbons.emplace_back(river, first, std::min(first + intervals, river.line.size() - 1));
    }
    return ribbons;
}

}  // namespace farshore::water
