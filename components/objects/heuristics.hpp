#pragma once

#include <cstddef>

#include "components/settings/settings.hpp"

namespace farshore::objects {

/// Whether there are objects beyond the active grid.
[[nodiscard]] bool pagesAll(const settings::Terrain& settings);

/// What batching one model into one chunk would cost and save.
struct MergeEstimate {
    double cost;     ///< Vertices x chunk size in cells: memory.
    double benefit;  ///< Draws that share its materials x `object paging merge factor`.

    [[nodiscard]] bool isWorthBatching() const { return benefit > cost; }
};

/// `sharedDraws` is the mean, over the model's materials, of the chunk's draws that use each.
[[nodiscard]] MergeEstimate estimateMerge(std::size_t vertices, double chunkCells, double sharedDraws,
                                          const settings::Terrain& settings);

/// The least radius / distance at which a model shows. Cheap models stay visible from further away.
[[nodiscard]] double minSize(MergeEstimate estimate, const settings::Terrain& settings);

/// The least that `minSize` can be: what is smaller than this need not even be read.
[[nodiscard]] double leastMinSize(const settings::Terrain& settings);

}  // namespace farshore::objects
