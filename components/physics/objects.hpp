#pragma once

#include <map>
#include <memory>
#include <span>
#include <unordered_map>

#include "components/physics/colliders.hpp"
#include "components/physics/task.hpp"
#include "components/world/edits.hpp"

namespace farshore::physics {

/// One collider for each object that reaches into a page, with the game's edits laid over the source.
class Objects {
public:
    Objects(const Stage& stage, std::shared_ptr<const Solids> solids, jobs::Queue& queue)
        : stage_(stage), solids_(std::move(solids)), queue_(queue) {}

    /// A page has come or gone. To replace one, add the new before removing the old: what they share then stays.
    void addPage(const core::Rect& tile, std::span<const Instance> originals);
    void removePage(const core::Rect& tile, std::span<const Instance> originals);

    [[nodiscard]] world::ObjectEdit editOf(world::ObjectId id) const;
    void setEdit(world::ObjectId id, const world::ObjectEdit& edit);

    /// Adds the placed objects whose shapes workers have made.
    void collect(Patience patience);
    /// Whether one that stands near the area still lacks its shape.
    [[nodiscard]] bool awaitsNear(const core::Rect& area) const;

private:
    struct Original {
        Instance instance;
        int pages = 0;
    };
    struct Placed {
        Instance instance;
        core::Rect footprint;
    };
    struct Awaited {
        Task<std::shared_ptr<Solid>> task;
        std::map<world::ObjectId, world::Object> objects;
    };

    void addPlaced(const world::Object& object, std::shared_ptr<Solid> solid);
    [[nodiscard]] const Instance* wanted(world::ObjectId id) const;
    void refresh(world::ObjectId id);
    void refreshPlaced(const core::Rect& tile);

    const Stage& stage_;
    std::shared_ptr<const Solids> solids_;
    jobs::Queue& queue_;
    world::ObjectEdits edits_;
    std::vector<core::Rect> tiles_;
    std::unordered_map<world::ObjectId, Original> originals_;
    std::map<world::ObjectId, Placed> placed_;
    std::map<world::ModelId, Awaited> awaited_;
    std::unordered_map<world::ObjectId, std::unique_ptr<ObjectCollider>> colliders_;
};

}  // namespace farshore::physics
