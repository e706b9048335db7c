#include "components/objects/heuristics.hpp"

#include <algorithm>

namespace farshore::objects {

bool pagesAll(const settings::Terrain& settings) {
    return settings.distantTerrain && settings.objectPaging;
}

MergeEstimate estimateMerge(std::size_t vertices, double chunkCells, double sharedDraws,
                            const settings::Terrain& settings) {
    return {static_cast<double>(vertices) * chunkCells, sharedDraws * settings.objectPagingMergeFactor};
}

double minSize(MergeEstimate estimate, const settings::Terrain& settings) {
    const double expense = std::min(1.0, estimate.cost * settings.objectPagingMinSizeCostMultiplier / estimate.benefit);
    return settings.objectPagingMinSize * (expense + (1 - expense) * settings.objectPagingMinSizeMergeFactor);
}

double leastMinSize(const settings::Terrain& settings) {
    return settings.objectPagingMinSize * std::min(1.0, settings.objectPagingMinSizeMergeFactor);
}

}  // namespace farshore::objects
