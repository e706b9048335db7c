#pragma once

#include <span>
#include <vector>

#include "components/world/groundedit.hpp"

namespace farshore::world {

/// What edits do to samples on a grid. The edits are in order and of the kinds that each function names, and the
/// samples fit the grid.
struct Brushes {
    const WorldInfo& info;
    core::Grid grid;
    std::span<const GroundEdit* const> edits;

    /// Raise and Flatten, within the world's range of heights. `roughness`, unless it is empty, is multiplied by the
    /// share of the ground's own shape that is left.
    void shape(std::span<float> heights, std::span<float> roughness = {}) const;
    /// The same, and turns the ground's own normals with it.
    void shape(Ground& ground) const;
    /// Paint.
    void paint(std::vector<LayerWeights>& layers) const;
    /// Cut and Fill.
    void cut(std::span<std::uint8_t> holes) const;
};

}  // namespace farshore::world
