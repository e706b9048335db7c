#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "components/sources/tes3/loadorder.hpp"
#include "components/world/source.hpp"

namespace farshore::sources::tes3 {

/// Finds placed objects by area and size, for any thread. Each cell sorts its own, largest first, when first asked.
class References {
public:
    /// A model's bounding radius. It is asked only about models in cells that a query reaches.
    using RadiusOf = std::function<float(world::ModelId)>;

    References(ReferencesByCell&& references, RadiusOf radiusOf);

    [[nodiscard]] std::optional<std::vector<world::Object>> find(const world::ObjectQuery& query) const;

private:
    struct Slot {
        mutable std::mutex mutex;
        mutable std::vector<Reference> references;
        mutable std::vector<float> radii;  ///< Empty until sorted.
    };

    void sort(const Slot& slot) const;

    std::map<Cell, Slot> cells_;
    RadiusOf radiusOf_;
};

/// The groundcover in an area. It reads no model.
[[nodiscard]] std::vector<world::Object> findPlants(const ReferencesByCell& groundcover, const core::Rect& area);

}  // namespace farshore::sources::tes3
