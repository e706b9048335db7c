#pragma once

#include <memory>
#include <vector>

#include "components/objects/selection.hpp"
#include "components/render/horizon.hpp"

namespace farshore::objects {

/// The objects of one view or shadow map in one frame, for the draw thread.
struct DrawList {
    std::vector<std::shared_ptr<const Batches>> chunks;  ///< The nearest first.
    std::vector<ChunkRow> rows;                          ///< One for each.
    render::Horizon horizon;
    std::uint32_t hiddenRevision = 0;
};

/// What a view and its shadow maps have in common.
struct Situation {
    double cellSize;
    osg::Vec3d player;
    std::uint32_t hiddenRevision;
};

/// The chunks that can have something in view.
[[nodiscard]] DrawList makeDrawList(std::vector<Shown> shown, const render::Frustum& frustum, render::Horizon horizon,
                                    const Situation& situation);

}  // namespace farshore::objects
