#pragma once

#include <stdexcept>
#include <vector>

#include <fmt/core.h>

#include "components/world/source.hpp"

namespace farshore::sources {

/// A source's entry for a model. A game can place an object with any id, so a wrong one throws std::out_of_range.
template <class Entry>
[[nodiscard]] const Entry& entryFor(world::ModelId model, const std::vector<Entry>& table) {
    if (model >= table.size()) {
        throw std::out_of_range(fmt::format("the world has no model {}: its ids are below {}", model, table.size()));
    }
    return table[model];
}

}  // namespace farshore::sources
