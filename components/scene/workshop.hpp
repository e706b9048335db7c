#pragma once

#include <memory>
#include <vector>

#include "components/jobs/abandon.hpp"
#include "components/objects/batchbuilder.hpp"
#include "components/objects/groundcover.hpp"
#include "components/objects/solids.hpp"
#include "components/scene/options.hpp"
#include "components/terrain/chunk.hpp"
#include "components/water/pages.hpp"

namespace farshore::scene {

/// One GL context's workers, and all that their jobs use. So a job that has stalled can outlive the scene.
class Workshop {
    jobs::Relay relay_;

public:
    /// Waits less than a second for the jobs that have started. One that takes longer is left to end by itself.
    struct Close {
        void operator()(Workshop* workshop) const;
    };
    using Pointer = std::unique_ptr<Workshop, Close>;

    Workshop(const std::shared_ptr<const water::Shore>& shore, const settings::Settings& settings,
             const SceneOptions& options);

    const core::Log log;  ///< For jobs. It leads to the game's until the workshop closes.
    const std::shared_ptr<const world::WorldSource> source;
    terrain::ChunkBuilder chunks;
    objects::ModelLibrary models;
    objects::BatchBuilder batched;
    objects::BatchBuilder unbatched;
    objects::Groundcover groundcover;
    objects::Solids solids;
    water::Pages water;
    jobs::Queue queue;  ///< After all that its jobs use, so that it stops first.

private:
    void preloadLayers();

    std::vector<std::shared_ptr<jobs::Job>> preloads_;
};

}  // namespace farshore::scene
