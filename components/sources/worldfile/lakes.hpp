#pragma once

#include "components/sources/heightfield.hpp"
#include "components/sources/worldfile/description.hpp"

namespace farshore::sources::worldfile {

/// One for each polygon of each section. Throws InputError.
[[nodiscard]] std::vector<world::Lake> makeLakes(const Description& world, const HeightField& ground,
                                                 const core::Log& log);

}  // namespace farshore::sources::worldfile
