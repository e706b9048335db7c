#pragma once

#include <memory>

#include "components/core/image.hpp"
#include "components/core/log.hpp"
#include "components/settings/settings.hpp"

namespace farshore::look {

/// A cube's faces as a panorama. The cross's middle row looks west, north, east and south, and up is above north.
[[nodiscard]] core::Image panoramaOfCross(const core::Image& cross);

/// The look's skybox as a panorama, twice as wide as high and with north in its middle. Null if it has none, or, with a
/// warning, if its file is neither such an image nor a 4:3 cross of a cube's faces.
[[nodiscard]] std::shared_ptr<const core::Mipmaps> loadSkybox(const settings::Look& look, const core::Log& log);

}  // namespace farshore::look
