#pragma once

#include <memory>
#include <optional>

#include <osg/Vec3d>

#include "components/settings/settings.hpp"
#include "components/world/source.hpp"
#include "components/world/stillwater.hpp"

namespace farshore::water {

struct Conditions;

/// The water's surface as it is drawn, in the world's units, for game code on any thread. It needs no scene and no GL.
/// It follows edits of the ground, and nothing else. The first question about a cell reads the source there.
class Surface {
public:
    Surface(const std::shared_ptr<const world::WorldSource>& source, const settings::Settings& settings);

    /// At a time on the world's clock. Nothing where there is no sea, lake or river; the ground may be higher.
    [[nodiscard]] std::optional<double> heightAt(double x, double y, double seconds) const;
    /// That of the four waves, without the ripples. Straight up where there is no water.
    [[nodiscard]] osg::Vec3d normalAt(double x, double y, double seconds) const;
    /// The water over a point, without its waves.
    [[nodiscard]] std::optional<world::StillWater> stillAt(const osg::Vec2d& point) const;

    // For Farshore's own parts.
    explicit Surface(const Conditions& conditions);
    [[nodiscard]] const Conditions& conditions() const { return *conditions_; }

private:
    std::shared_ptr<const Conditions> conditions_;
};

}  // namespace farshore::water
