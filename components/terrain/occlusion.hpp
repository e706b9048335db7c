#pragma once

#include "components/render/horizon.hpp"
#include "components/terrain/patches.hpp"

namespace farshore::terrain {

/// The horizon that these patches make. It hides nothing from an orthographic view, or from an eye that is not above
/// one of the leaves.
[[nodiscard]] render::Horizon horizonOf(const Patches& patches, std::span<const Leaf> leaves,
                                        const render::Viewpoint& viewpoint, const PatchOptions& options);

/// Drops the blocks that are out of view, under the sea or behind the horizon, and the patches with none left.
void cullBlocks(Patches& patches, const render::Horizon& horizon, const render::Viewpoint& viewpoint,
                const PatchOptions& options);

}  // namespace farshore::terrain
