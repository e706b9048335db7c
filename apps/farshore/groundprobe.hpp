#pragma once

#include <future>
#include <memory>

#include "apps/farshore/heightmap.hpp"
#include "components/core/log.hpp"

namespace farshore::app {

/// Keeps a cell's width of ground at full detail round a moving point, and reads it on another thread.
class GroundProbe {
public:
    /// Waits for the first read.
    GroundProbe(std::shared_ptr<const world::WorldSource> source, const osg::Vec2d& start, core::Log log);

    /// The latest ground that has been read, which can lag behind the point. Never waits.
    [[nodiscard]] const HeightMap& follow(const osg::Vec2d& point);

private:
    [[nodiscard]] HeightMap readAround(const osg::Vec2d& point) const;

    std::shared_ptr<const world::WorldSource> source_;
    core::Log log_;
    HeightMap ground_;
    std::future<HeightMap> next_;
};

}  // namespace farshore::app
