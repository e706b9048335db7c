#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "components/core/once.hpp"
#include "components/sources/assets/library.hpp"
#include "components/sources/procedural/builtin.hpp"
#include "components/sources/worldfile/resource.hpp"

namespace farshore::sources::worldfile {

/// The models that a world names, each read when a worker first asks for it.
class Models {
public:
    struct Loaded {
        std::shared_ptr<const world::Model> model;
        float radius = 0;           ///< Of its bounding sphere.
        float spread = 0;           ///< How far it reaches from its origin, seen from above.
        core::Rect base;            ///< The ground that it stands on: a house's walls, or a tree's trunk.
        std::optional<float> sway;  ///< Only built-in models know theirs.
    };

    Models(const core::Log& log, int maxTextureSide) : library_(log, {.maxTextureSide = maxTextureSide}) {}

    /// Only while the world is being opened. The same model gets the same id.
    [[nodiscard]] world::ModelId add(const Resource& model);

    [[nodiscard]] std::size_t count() const { return entries_.size(); }
    [[nodiscard]] const Loaded& get(world::ModelId id) const;

private:
    struct Entry {
        Resource resource;
        core::Once<Loaded> loaded;
    };

    std::deque<Entry> entries_;  ///< Asked for every row of a query, so with no lock.
    std::map<std::pair<std::filesystem::path, std::string>, world::ModelId> ids_;
    assets::Library library_;
    procedural::ModelMaker maker_;
};

}  // namespace farshore::sources::worldfile
