#pragma once

#include <mutex>
#include <vector>

#include "components/sources/worldfile/layers.hpp"
#include "components/sources/worldfile/placements.hpp"

namespace farshore::sources::worldfile {

/// Where a scatter's objects may stand.
struct Habitat {
    Rule rule;
    std::vector<world::LayerId> on;  ///< In order. None means all layers.
    float floor = 0;                 ///< Nothing stands at or below this height.
};

/// A scatter at its full density, from too far to see one object.
struct Canopy {
    float cover = 0;  ///< The share of the ground that it hides.
    osg::Vec3f color;
    float radius = 0;  ///< Of a typical object.
};

/// Objects strewn over the ground by rule. None is stored: each follows from the place of its plot.
///
/// The map is cut into square plots with one candidate anywhere in each, which the habitat keeps or drops. The plots of
/// a tile are shuffled into ranks, and scale falls with rank, so a query for large objects visits only the first ranks.
class Scatter {
public:
    /// All of it must outlive the scatter.
    struct Surroundings {
        const Land& land;
        const Layers& layers;
        const Models& models;
        const Placements& placements;
    };

    /// `models` are the ids of the description's models. Its density must be above 0.
    Scatter(const ScatterDescription& description, std::vector<world::ModelId> models, const Surroundings& surroundings,
            const core::Log& log);

    [[nodiscard]] const Habitat& habitat() const { return habitat_; }
    [[nodiscard]] bool contactFoam() const { return contactFoam_; }
    /// Reads the models.
    [[nodiscard]] const Canopy& canopy() const;

    /// How many candidates `find` would try: it cannot find many more.
    [[nodiscard]] double candidates(const world::ObjectQuery& query) const;
    /// A generous guess at the share of them that stay, from a few hundred samples.
    [[nodiscard]] double survival(const core::Rect& area) const;
    /// Appends the objects. False as soon as `objects` passes the query's limit.
    [[nodiscard]] bool find(const world::ObjectQuery& query, std::vector<world::Object>& objects) const;

private:
    struct Tile;
    struct Kind {
        world::ModelId model;
        float radius;
        float spread;
        float sway;
        unsigned ranks;  ///< How many of the first ranks may be large enough.
    };

    [[nodiscard]] std::vector<Kind> kindsFor(float minRadius) const;
    [[nodiscard]] float scaleAt(float rank) const;
    [[nodiscard]] core::Rect clipped(const core::Rect& area) const;
    [[nodiscard]] bool mayBeInHabitat(const core::Rect& area) const;
    [[nodiscard]] float shareAt(Site& site, float least) const;
    void tryCandidate(const Tile& tile, const Kind& kind, unsigned rank, std::vector<world::Object>& objects) const;

    Surroundings around_;
    Habitat habitat_;
    Bounds heights_;  ///< Nothing stands outside these.
    std::vector<world::ModelId> models_;
    double plotMetres_;
    Range scale_;
    float alignToSlope_;
    bool groundcover_;
    bool contactFoam_;
    std::optional<float> sway_;
    std::uint64_t seed_;
    mutable std::once_flag measured_;
    mutable Canopy canopy_;
};

}  // namespace farshore::sources::worldfile
