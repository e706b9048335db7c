#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "components/sources/worldfile/description.hpp"
#include "components/sources/worldfile/models.hpp"

namespace farshore::sources::worldfile {

/// One row of a table. Angles are in degrees.
struct Placement {
    osg::Vec2d point;
    float heading = 0;  ///< Clockwise from north, where the model's y axis points at 0.
    float scale = 1;
    std::uint32_t number = 0;   ///< Its place in the table.
    std::uint32_t details = 0;  ///< An index in `PlacementTables::details`.
};
static_assert(sizeof(Placement) <= 32, "a world may have millions");

/// The columns that large tables mostly leave out.
struct PlacementDetails {
    std::optional<float> z;  ///< None stands on the ground.
    float pitch = 0;         ///< Its y axis upwards.
    float roll = 0;          ///< Its x axis downwards.
    core::Rgba teamColor;
    std::optional<float> sway;  ///< None leaves it to the model.

    friend bool operator==(const PlacementDetails&, const PlacementDetails&) = default;
};

/// What some rows of one table share, along with nearly one scale.
struct PlacementKind {
    world::ModelId model = 0;
    bool contactFoam = false;
    std::uint64_t seed = 0;  ///< Of the table's ids.
};

struct PlacementTables {
    struct Group {
        PlacementKind kind;
        std::vector<Placement> rows;
    };

    std::vector<Group> groups;
    std::deque<PlacementDetails> details{PlacementDetails()};
    std::size_t count = 0;
};

/// The rows of all the world's tables. Adds the models that they name. Throws InputError.
[[nodiscard]] PlacementTables readPlacements(const Description& world, Models& models, const core::Log& log);

}  // namespace farshore::sources::worldfile
