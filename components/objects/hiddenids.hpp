#pragma once

#include <memory>
#include <vector>

#include "components/objects/store.hpp"
#include "components/render/resource.hpp"
#include "components/world/source.hpp"

namespace farshore::objects {

/// A hash table of the source's objects that must not be drawn, which objects/hidden.glsl looks each object up in.
/// No chunk knows of it, so hiding an object costs one slot's upload, and outlasts every chunk.
class HiddenIds {
public:
    explicit HiddenIds(std::shared_ptr<Store> store) : store_(std::move(store)) {}

    void set(world::ObjectId id, bool isHidden);
    /// Starts a new revision, and returns what brings the GPU's table up to it. Null if nothing has changed.
    [[nodiscard]] std::shared_ptr<render::Resource> commit();
    /// A frame is drawn with the revision that it was culled in, though a later one may be uploaded by then.
    /// 0 until anything is hidden.
    [[nodiscard]] std::uint32_t revision() const { return revision_; }

private:
    struct Slot {
        PackedId id{};
        std::uint32_t from = 0;   ///< The first revision that it is hidden in; 0 in an empty slot.
        std::uint32_t until = 0;  ///< The first after that in which it shows again.
    };
    class Patch;

    [[nodiscard]] std::size_t find(const PackedId& id) const;
    void grow();

    std::shared_ptr<Store> store_;
    std::vector<Slot> slots_ = std::vector<Slot>(256);
    std::size_t used_ = 0;
    std::vector<std::size_t> changed_;
    std::size_t slotsOnGpu_ = 0;
    std::uint32_t revision_ = 0;
};

}  // namespace farshore::objects
