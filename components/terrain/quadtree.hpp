#pragma once

#include <functional>
#include <vector>

#include "components/core/tile.hpp"
#include "components/render/pager.hpp"
#include "components/render/viewpoint.hpp"
#include "components/settings/settings.hpp"
#include "components/terrain/chunk.hpp"
#include "components/world/source.hpp"

namespace farshore::terrain {

/// The 3 x 3 cells round the player.
[[nodiscard]] core::Rect activeGrid(const osg::Vec3d& player, double cellSize);

/// A tile, with heights that hold its ground.
struct Region {
    core::Tile tile;
    osg::BoundingBoxd bounds;
    double distance = 0;
};

/// One view's question to the quad tree.
struct Survey {
    const world::WorldInfo& world;
    const settings::Terrain& settings;
    const render::Viewpoint& viewpoint;
    double viewingDistance;
    core::Rect activeGrid;
    osg::Vec3d eyeSoon;  ///< Where the eye is heading.
    /// Asks for a tile's chunk; the answer's page is a Chunk.
    std::function<render::Pager::Answer(const core::Tile&, render::Urgency)> want;
    bool isBackground = false;  ///< It is for a place that no camera has reached yet.

    [[nodiscard]] double splittingDistance(const core::Tile& tile) const {
        return tile.cells() * world.cellSize * settings.lodFactor;
    }
    /// Whether ground with these bounds can be in view, or anything that stands on it.
    [[nodiscard]] bool maySee(const osg::BoundingBoxd& bounds) const;
    /// Nearer and larger things come first, those in view well before the rest, and the background last.
    /// `weight` is against the ground's.
    [[nodiscard]] render::Urgency urgencyOf(const Region& region, bool inView, float weight = 1) const;
};

struct Leaf : Region {
    const Chunk* chunk = nullptr;  ///< Its own, or its parent's as a stand-in.
    float morph = 0;               ///< From 0, the chunk's own surface, to 1, its parent's.
    bool awaited = false;          ///< Its own chunk is coming.
};

struct Selection {
    std::vector<Leaf> leaves;  ///< They cover the ground in reach once, all round the eye.
    std::vector<Region> soon;  ///< Tiles that a short move would make leaves.
    bool ready = true;         ///< Nothing in view is awaited.
    bool complete = true;      ///< Nothing at all is.
};

/// A chunk s cells wide is fine enough from s x `lod factor` cells away, and none straddles the active grid's
/// border. A tile is split only when its own chunk is there, so every missing chunk has a stand-in.
[[nodiscard]] Selection select(const Survey& survey);

}  // namespace farshore::terrain
