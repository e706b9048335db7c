#include "apps/farshore/groundprobe.hpp"

#include <cmath>

namespace farshore::app {

GroundProbe::GroundProbe(std::shared_ptr<const world::WorldSource> source, const osg::Vec2d& start, core::Log log)
    : source_(std::move(source)), log_(std::move(log)), ground_(readAround(start)) {}

const HeightMap& GroundProbe::follow(const osg::Vec2d& point) {
    if (next_.valid() && next_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) ground_ = next_.get();
    const bool offCentre = (point - ground_.grid.area().centre()).length() > source_->info().cellSize / 8;
    if (offCentre && !next_.valid()) next_ = std::async(std::launch::async, &GroundProbe::readAround, this, point);
    return ground_;
}

HeightMap GroundProbe::readAround(const osg::Vec2d& point) const {
    const world::WorldInfo& info = source_->info();
    // On the finest mesh's own lattice, so that each read gives a place the same height.
    const double spacing = info.cellSize / world::cellIntervals;
    const osg::Vec2d centre = osg::Vec2d(std::round(point.x() / spacing), std::round(point.y() / spacing)) * spacing;
    try {
        return readMap(*source_, centre, info.cellSize, world::cellIntervals + 1);
    } catch (const std::exception& error) {
        log_.warn(error.what());
        const core::Grid corners{centre - osg::Vec2d(info.cellSize, info.cellSize) / 2, info.cellSize, 2};
        return {corners, std::vector(corners.count(), static_cast<float>(info.lowest))};
    }
}

}  // namespace farshore::app
