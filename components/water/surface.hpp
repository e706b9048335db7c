#pragma once

#include <memory>
#include <optional>

#include <osg/Vec3d>

#include "components/settings/settings.hpp"
#include "components/water/swell.hpp"
#include "components/world/waters.hpp"

namespace farshore::water {

class Shore;

/// The water's surface as it is drawn, in the world's units, for game code on any thread. It needs no scene and no GL.
/// It never changes. The first question about a cell reads the source there.
class Surface {
public:
    Surface(const std::shared_ptr<const world::WorldSource>& source, const settings::Settings& settings);

    /// At a time on the world's clock. Nothing where there is no sea, lake or river; the ground may be higher.
    [[nodiscard]] std::optional<double> heightAt(double x, double y, double seconds) const;
    /// That of the four waves, without the ripples. Straight up where there is no water.
    [[nodiscard]] osg::Vec3d normalAt(double x, double y, double seconds) const;
    /// The water over a point, without its waves.
    [[nodiscard]] std::optional<world::StillWater> stillAt(const osg::Vec2d& point) const;

    std::shared_ptr<const Shore> shore;
    Swell swell;
    bool isSeaInfinite;

private:
    [[nodiscard]] double shareAt(const osg::Vec2d& point, const std::optional<world::StillWater>& still) const;
};

}  // namespace farshore::water
