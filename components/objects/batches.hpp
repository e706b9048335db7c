#pragma once

#include <memory>
#include <vector>

#include <osg/BoundingBox>

#include "components/objects/prepared.hpp"
#include "components/render/pager.hpp"
#include "components/settings/settings.hpp"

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
    };

    void upload(render::Gl& gl) override;

    core::Tile tile;
    osg::BoundingBoxd bounds;
    float longestRange = 0;
    /// Above 0 if the tile has too many objects for one chunk: none of them is larger than this.
    float crowdedRadius = 0;

    std::vector<Sighting> sightings;  ///< The batched objects first.
    std::size_t batchedCount = 0;
    std::vector<const Finish*> instancedFinishes;
    std::size_t instanceCount = 0;
    std::vector<Merged> merged;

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

class BatchBuilder : public render::PageBuilder {
public:
    /// A chunk with more is made of its four quarters.
    static constexpr std::size_t maxObjects = 1 << 17;

    /// Without `batching`, every object stays by itself, whatever the benefit.
    BatchBuilder(const world::WorldSource& source, const ModelLibrary& models, const settings::Terrain& settings,
                 bool batching);

    [[nodiscard]] std::shared_ptr<render::Resource> build(const core::Tile& tile) const override;
    [[nodiscard]] std::size_t estimateBytes(const core::Tile& tile) const override;

private:
    const world::WorldSource& source_;
    const ModelLibrary& models_;
    settings::Terrain settings_;
    bool batching_;
};

}  // namespace farshore::objects
