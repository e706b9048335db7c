#pragma once

#include <string>

namespace farshore {

/// What the `[Terrain]` keys make of one object, from one eye.
struct ObjectReport {
    std::string model;
    double chunkCells = 0;  ///< The width of the chunk that it is paged in, or 0 if none holds it.
    double cost = 0;        ///< Of batching its model there: vertices x `chunkCells`.
    double benefit = 0;     ///< Draws that share its materials x `object paging merge factor`.
    double size = 0;        ///< Its radius over its distance,
    double minSize = 0;     ///< and the least that shows.
    bool isShown = false;   ///< Unless it is out of view or behind a hill.
    bool isBatched = false;
    std::string whyShown;  ///< A sentence that names the keys which decided, either way.
    std::string whyBatched;
};

}  // namespace farshore
