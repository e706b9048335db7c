#pragma once

#include <optional>
#include <vector>

#include "components/sources/worldfile/description.hpp"
#include "components/sources/worldfile/models.hpp"

namespace farshore::sources::worldfile {

/// One row of a table. Angles are in degrees.
struct Placement {
    world::ObjectId id = 0;
    osg::Vec2d point;
    std::optional<float> z;  ///< None stands on the ground.
    world::ModelId model : 31 = 0;
    bool contactFoam : 1 = false;
    float heading = 0;  ///< Clockwise from north, where the model's y axis points at 0.
    float pitch = 0;    ///< Its y axis upwards.
    float roll = 0;     ///< Its x axis downwards.
    float scale = 1;
    core::Rgba teamColor;
    std::optional<float> sway;  ///< None leaves it to the model.
};
static_assert(sizeof(Placement) <= 64, "a world may have millions");

/// The rows of all the world's tables. Adds the models that they name. Throws InputError.
[[nodiscard]] std::vector<Placement> readPlacements(const Description& world, Models& models, const core::Log& log);

}  // namespace farshore::sources::worldfile
