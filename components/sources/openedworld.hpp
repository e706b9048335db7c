#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "components/settings/layers.hpp"
#include "components/world/source.hpp"

namespace farshore::sources {

class HeightField;

/// What `farshore info` counts.
struct Census {
    std::uint64_t landCells = 0;      ///< Cells that the height data covers.
    std::uint64_t placedObjects = 0;  ///< Scattered ones are not counted.
};

struct OpenedWorld {
    std::shared_ptr<const world::WorldSource> source;
    settings::Resolved settings;
    std::shared_ptr<const HeightField> survey;  ///< The data behind a world file's heights, with no beds carved.
    std::function<Census()> census;
    /// Reads every file that is otherwise read on first use, so that its warnings show. Throws InputError.
    std::function<void()> readEverything;
};

}  // namespace farshore::sources
