#pragma once

#include <stdexcept>

#include <fmt/core.h>

#include "components/world/source.hpp"

namespace farshore::sources {

/// A source's entry for a model. A game can place an object with any id, so a wrong one throws std::out_of_range.
template <class Table>
[[nodiscard]] const Table::value_type& entryFor(world::ModelId model, const Table& table) {
    if (model >= table.size()) {
        throw std::out_of_range(fmt::format("the world has no model {}: its ids are below {}", model, table.size()));
    }
    return table[model];
}

}  // namespace farshore::sources
