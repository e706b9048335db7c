#pragma once

#include <memory>
#include <vector>

#include "components/physics/heightfield.hpp"
#include "components/physics/solids.hpp"

namespace farshore::physics {

/// All that is solid in one tile.
struct Page {
    std::unique_ptr<Heightfield> ground;  ///< Null if the source failed.
    std::vector<Instance> objects;        ///< The source's that reach into it, wherever they stand.
};

/// On any thread. What the source fails to give is left out, with a warning.
[[nodiscard]] Page buildPage(const world::WorldSource& source, const Solids& solids, const core::Rect& tile,
                             double scale, const core::Log& log);

}  // namespace farshore::physics
