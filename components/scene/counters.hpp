#pragma once

#include <cstddef>
#include <vector>

#include "components/render/counters.hpp"

namespace farshore {

/// What the settings select all round an eye, before culling or simplification.
struct Selected {
    std::size_t chunks = 0;
    std::size_t compositeMaps = 0;
    std::size_t compositePieces = 0;
    std::size_t terrainVertices = 0;
    std::size_t objects = 0;
    std::size_t mergedObjects = 0;  ///< Those whose benefit is above their cost, whether merged or instanced.
};

/// One view's last frame.
struct Drawn {
    bool ready = false;  ///< Nothing in view stood in for something that was not built yet.
    std::size_t drawCalls = 0;
    std::size_t triangles = 0;  ///< The GPU counts the objects' share, which can therefore be a few frames old.
    std::vector<render::PassTime> passes;  ///< With `SceneOptions::timePasses`, and as old.
};

using PagingCounters = render::PagingCounters;

}  // namespace farshore
