#pragma once

#include <map>
#include <set>

#include "components/objects/hiddenids.hpp"
#include "components/objects/selection.hpp"

namespace farshore::objects {

/// Shows a game's edits in one GL context, with no chunk built again: the source's object is hidden by its id, and
/// what is placed goes into a small chunk of its own for each cell.
class EditedObjects {
public:
    EditedObjects(const ModelLibrary& models, jobs::Queue& queue, double cellSize, const settings::Terrain& settings,
                  core::Log log);

    void apply(world::ObjectId id, const world::ObjectEdit& edit);

    /// Once a frame, before `select`. An object whose model is new waits for a worker to prepare it.
    void admit(render::Pager& pager, render::Uploads& uploads);
    void select(const terrain::Survey& survey, Selection& selection) const;

    [[nodiscard]] std::uint32_t hiddenRevision() const { return hidden_.revision(); }

private:
    struct Cell {
        std::map<world::ObjectId, world::Object> objects;
        std::shared_ptr<Batches> batches;
    };
    struct Preparing {
        struct Outcome {
            std::shared_ptr<PreparedModel> model;  ///< Null if it failed.
            std::atomic<bool> isDone = false;
        };
        std::shared_ptr<jobs::Job> job;
        std::shared_ptr<Outcome> outcome;
    };

    /// False if some of its objects still wait for their model.
    bool gather(const core::Tile& tile, Cell& cell);
    /// False if it never will be.
    bool prepare(world::ModelId model);

    const ModelLibrary& models_;
    jobs::Queue& queue_;
    double cellSize_;
    double minSize_;
    core::Log log_;
    HiddenIds hidden_;
    std::map<core::Tile, Cell> cells_;
    std::unordered_map<world::ObjectId, core::Tile> cellOf_;
    std::set<core::Tile> stale_;
    std::map<world::ModelId, Preparing> preparing_;
};

}  // namespace farshore::objects
