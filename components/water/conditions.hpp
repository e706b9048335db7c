#pragma once

#include <memory>
#include <optional>

#include "components/settings/settings.hpp"
#include "components/water/shore.hpp"
#include "components/water/swell.hpp"

namespace farshore::water {

/// All that decides where the surface is. A `Surface` is a game's view of it.
struct Conditions {
    Conditions(const std::shared_ptr<const world::WorldSource>& source, const settings::Settings& settings);

    [[nodiscard]] std::optional<world::StillWater> stillAt(const osg::Vec2d& point) const;
    /// The share of their full height that the waves have, in that water.
    [[nodiscard]] double shareAt(const osg::Vec2d& point, const std::optional<world::StillWater>& still) const;
    [[nodiscard]] const world::WorldInfo& info() const { return shore->source->info(); }

    std::shared_ptr<const Shore> shore;
    Swell swell;
    bool isSeaInfinite;
};

}  // namespace farshore::water
