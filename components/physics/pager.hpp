#pragma once

#include <map>
#include <memory>
#include <optional>

#include "components/core/tile.hpp"
#include "components/physics/objects.hpp"
#include "components/physics/page.hpp"

namespace farshore::physics {

/// The tiles that are solid, and those on their way. Each round is any number of `want`s, `schedule` and `collect`.
class Pager {
public:
    Pager(const Stage& stage, std::shared_ptr<const world::WorldSource> source, std::shared_ptr<const Solids> solids,
          Objects& objects, jobs::Queue& queue);

    /// The priority is above 0, and the highest is built first.
    void want(const core::Rect& area, float priority);
    /// Drops the tiles that are not near any that is wanted, and starts those that are missing or out of date.
    void schedule();
    /// Adds what is built, in the order of the tiles.
    void collect(Patience patience);
    void invalidate(const core::Rect& area);

    [[nodiscard]] bool hasGround(const core::Rect& area) const;
    [[nodiscard]] bool isCurrent(const core::Rect& area) const;

private:
    struct Slot {
        float priority = 0;  ///< In this round.
        bool isKept = false;
        bool isStale = true;  ///< No build has started since the source changed.
        std::optional<Task<Page>> task;
        std::unique_ptr<GroundCollider> ground;
        std::optional<std::vector<Instance>> objects;
    };

    [[nodiscard]] core::Rect areaOf(const core::Tile& tile) const { return tile.area(cellSize_); }
    template <class Test>
    [[nodiscard]] bool allOver(const core::Rect& area, Test test) const;
    void start(const core::Tile& tile, Slot& slot);
    void install(const core::Tile& tile, Slot& slot, Page page);

    const Stage& stage_;
    std::shared_ptr<const world::WorldSource> source_;
    std::shared_ptr<const Solids> solids_;
    Objects& objects_;
    jobs::Queue& queue_;
    double cellSize_;
    int level_;
    std::map<core::Tile, Slot> slots_;
};

}  // namespace farshore::physics
