#pragma once

#include <memory>
#include <vector>

#include <osg/BoundingBox>

#include "components/core/tile.hpp"
#include "components/objects/heuristics.hpp"
#include "components/objects/prepared.hpp"
#include "components/world/lamp.hpp"

namespace farshore::objects {

/// The objects of one tile.
class Batches : public render::Resource {
public:
    /// Tiny meshes of one finish, transformed into one run of triangles.
    struct Merged {
        const Finish* finish;
        std::size_t firstVertex;
        std::size_t vertexCount;
    };
    /// What the size rule needs of an object, kept for the counters.
    struct Sighting {
        osg::Vec3f position;
        float range;
        world::ObjectId id;
    };
    struct HeldLamp {
        world::Lamp lamp;
        float objectRadius;
        world::ObjectId id;
    };

    /// What the heuristics made of one model here.
    struct Verdict {
        world::ModelId model;
        MergeEstimate estimate;
        double minSize;
        bool isBatched;
        bool isMerged;
    };

    void upload(render::Gl& gl) override;
    [[nodiscard]] bool isEmpty() const { return sightings.empty() && lamps.empty(); }

    core::Tile tile;
    osg::BoundingBoxd bounds;
    float longestRange = 0;
    /// Only the source's objects can be hidden by an edit, and only groundcover bends round the player.
    enum class Content { FromSource, Edited, Groundcover } content = Content::FromSource;
    /// Above 0 if the tile has too many objects for one chunk: none of them is larger than this.
    float crowdedRadius = 0;

    std::vector<Sighting> sightings;  ///< The batched objects first.
    std::size_t batchedCount = 0;
    std::vector<const Finish*> instancedFinishes;
    std::size_t instanceCount = 0;
    std::size_t batchedInstances = 0;
    std::vector<Merged> merged;
    std::vector<HeldLamp> lamps;
    std::vector<Verdict> verdicts;

    struct Staged {
        std::vector<Instance> instances;
        std::vector<MergedVertex> vertices;
    };
    Staged staged;  ///< Until the upload.
    std::shared_ptr<Store> store;
    struct {
        render::Arena::Range instances;
        render::Buffer mergedVertices;
    } gpu;
};

/// A tile's objects of one model.
struct Kind {
    std::shared_ptr<PreparedModel> prepared;
    std::vector<const world::Object*> objects;
};

/// In order of model, without those that have neither parts nor lights. It prepares models that have not been.
[[nodiscard]] std::vector<Kind> sortIntoKinds(const std::vector<world::Object>& objects, const ModelLibrary& models);

/// Fills a chunk, a kind at a time.
class Gatherer {
public:
    struct Treatment {
        double minSize = 0;      ///< The least radius over distance that shows,
        double range = 1e30;     ///< and the greatest distance.
        bool isBatched = false;  ///< Batched kinds come first.
        MergeEstimate estimate{};
        /// For each of the tile's children: what ranges are multiplied by in a chunk of it alone.
        std::array<float, 4> onceSplit{1, 1, 1, 1};
    };

    Gatherer(const core::Tile& tile, double cellSize, const ModelLibrary& models);

    /// Which of the tile's children an object is in.
    [[nodiscard]] std::size_t quarterOf(const world::Object& object) const;
    void add(const Kind& kind, const Treatment& treatment);
    [[nodiscard]] std::shared_ptr<Batches> finish() &&;

private:
    void addLamps(const Kind& kind);
    void merge(const world::Object& object, const PreparedModel& prepared, MergedVertex shared);
    std::vector<MergedVertex>& mergedWith(const Finish* finish);

    std::shared_ptr<Batches> batches_ = std::make_shared<Batches>();
    osg::Vec3d origin_;
    osg::Vec2d middle_;
    std::vector<std::pair<const Finish*, std::vector<MergedVertex>>> merged_;
};

}  // namespace farshore::objects
