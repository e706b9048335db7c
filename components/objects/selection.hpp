#pragma once

#include <memory>
#include <vector>

#include "components/objects/batches.hpp"
#include "components/terrain/quadtree.hpp"
#include "components/world/edits.hpp"

namespace farshore::objects {

/// A chunk of objects, or the part of a larger one that stands in for a missing chunk.
struct Shown {
    const Batches* batches;
    core::Tile part;
    bool isActive;  ///< In the active grid, where nothing is dropped for its size.
    double distance;
    /// Rises to 1 as the eye comes to where the chunk splits. Its objects' ranges go over to those in its quarters.
    float splitting = 0;

    /// Whether one of its chunk's objects is in its part, and not hidden by an edit.
    [[nodiscard]] bool includes(world::ObjectId id, const osg::Vec3d& position, double cellSize,
                                const world::ObjectEditTree& edits) const;
};

struct Selection {
    std::vector<Shown> shown;  ///< All round the eye.
    bool ready = true;         ///< Nothing in view is awaited.
    bool complete = true;      ///< Nothing at all is.

    void await(bool inView) {
        complete = false;
        ready = ready && !inView;
    }
};

struct Builders {
    const render::PageBuilder& batched;
    const render::PageBuilder& unbatched;
};

/// Objects are paged in the tiles that the ground is drawn in.
[[nodiscard]] Selection select(const terrain::Survey& survey, const terrain::Selection& ground, render::Pager& pager,
                               render::Pager::ViewId view, const Builders& builders);

struct Tally {
    std::size_t objects = 0;
    std::size_t batched = 0;
};

/// The objects that pass the size rule from an eye.
[[nodiscard]] Tally tally(const Shown& shown, const osg::Vec3d& eye, double cellSize,
                          const world::ObjectEditTree& edits);

}  // namespace farshore::objects
