#pragma once

#include <memory>
#include <vector>

#include "components/sources/openedworld.hpp"
#include "components/sources/worldfile/description.hpp"

namespace farshore::sources::worldfile {

/// Throws InputError.
[[nodiscard]] std::shared_ptr<const HeightField> openHeights(const Description& world, const core::Log& log);

/// The described world on those heights. It reads the placements, but no model or image. Throws InputError.
[[nodiscard]] OpenedWorld open(const Description& world, std::shared_ptr<const HeightField> heights,
                               std::vector<settings::IniFile> userLayers, const core::Log& log);

}  // namespace farshore::sources::worldfile
