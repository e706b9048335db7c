#pragma once

#include <memory>
#include <vector>

#include "components/physics/heightfield.hpp"
#include "components/physics/solids.hpp"

namespace farshore::physics {

/// How far from its origin any object is looked for. Larger ones are looked for within 2.5 radii, as `world::pick`
/// does.
inline constexpr double objectReachMetres = 40;

/// All that is solid in one tile.
struct Page {
    std::unique_ptr<Heightfield> ground;  ///< Null if the source failed.
    std::vector<Instance> objects;        ///< The source's that reach into it, wherever they stand.
};

/// On any thread. What the source fails to give is left out, with a warning.
[[nodiscard]] Page buildPage(const world::WorldSource& source, const Solids& solids, const core::Rect& tile,
                             double scale, const core::Log& log);

}  // namespace farshore::physics
