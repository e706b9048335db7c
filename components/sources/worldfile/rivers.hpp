#pragma once

#include "components/sources/heightfield.hpp"
#include "components/sources/worldfile/description.hpp"
#include "components/world/waters.hpp"

namespace farshore::sources::worldfile {

/// One for each line of each section, smoothed and running down to the sea and the lakes of `still`.
/// Throws InputError.
[[nodiscard]] std::vector<world::River> makeRivers(const Description& world, const HeightField& ground,
                                                   const world::Waters& still, const core::Log& log);

}  // namespace farshore::sources::worldfile
