#include "components/objects/hiddenids.hpp"

#include <utility>

namespace farshore::objects {

/// The whole table, or a few of its slots.
class HiddenIds::Patch : public render::Resource {
public:
    void upload(render::Gl& gl) override {
        gl.grow(store->hiddenIds, render::bytesOf(whole).size());  // To a power of two, as the table's size is.
        gl.write(store->hiddenIds, 0, render::bytesOf(whole));
        for (const auto& [index, slot] : slots) gl.write(store->hiddenIds, index * sizeof slot, render::bytesOf(slot));
    }

    std::shared_ptr<Store> store;
    std::vector<Slot> whole;
    std::vector<std::pair<std::size_t, Slot>> slots;
};

/// Its slot, or the empty one where it belongs.
std::size_t HiddenIds::find(const PackedId& id) const {
    const std::uint32_t mixed = (id[0] ^ id[1] * 0x85ebca6bU) * 0x9e3779b1U;
    for (std::size_t index = mixed ^ mixed >> 15;; ++index) {
        index &= slots_.size() - 1;
        if (slots_[index].from == 0 || slots_[index].id == id) return index;
    }
}

void HiddenIds::grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
        if (slot.from != 0) slots_[find(slot.id)] = slot;
    }
}

void HiddenIds::set(world::ObjectId id, bool isHidden) {
    if (2 * used_ >= slots_.size()) grow();
    const std::size_t index = find(packId(id));
    Slot& slot = slots_[index];
    if (isHidden == (slot.until == UINT32_MAX)) return;
    used_ += slot.from == 0;
    // One that is shown and hidden again before a commit was never seen.
    if (isHidden && slot.until != revision_ + 1) slot = {packId(id), revision_ + 1};
    slot.until = isHidden ? UINT32_MAX : revision_ + 1;
    changed_.push_back(index);
}

std::shared_ptr<render::Resource> HiddenIds::commit() {
    if (changed_.empty()) return nullptr;
    ++revision_;
    auto patch = std::make_shared<Patch>();
    patch->store = store_;
    // A write to the GPU costs as much as sending some hundreds of slots.
    if (std::exchange(slotsOnGpu_, slots_.size()) != slots_.size() || changed_.size() > slots_.size() / 256) {
        patch->whole = slots_;
    } else {
        for (const std::size_t index : changed_) patch->slots.emplace_back(index, slots_[index]);
    }
    changed_.clear();
    return patch;
}

}  // namespace farshore::objects
