#pragma once

#include <optional>
#include <unordered_map>

#include "components/world/source.hpp"

namespace farshore::world {

/// What a game has done to one object.
struct ObjectEdit {
    enum class Fate { AsInSource, Placed, Removed };

    Fate fate = Fate::AsInSource;
    bool enabled = true;
    Object placed;  ///< If that is its fate.

    /// Whether the source's own object of this id, if there is one, is gone from where the source has it.
    [[nodiscard]] bool hidesOriginal() const { return !enabled || fate != Fate::AsInSource; }
    [[nodiscard]] bool showsPlaced() const { return enabled && fate == Fate::Placed; }
};

/// They lie over the source, which is never changed, so they outlast every chunk.
using ObjectEdits = std::unordered_map<ObjectId, ObjectEdit>;

[[nodiscard]] inline bool hidesOriginal(const ObjectEdits& edits, ObjectId id) {
    const auto edit = edits.find(id);
    return edit != edits.end() && edit->second.hidesOriginal();
}

}  // namespace farshore::world
