#pragma once

#include <optional>
#include <vector>

#include "components/render/pager.hpp"
#include "components/terrain/layers.hpp"
#include "components/terrain/maps.hpp"
#include "components/terrain/relief.hpp"
#include "components/terrain/store.hpp"

namespace farshore::terrain {

/// The ground of one tile.
class Chunk : public render::Resource {
public:
    void upload(render::Gl& gl) override;
    /// On the draw thread: where it is on the GPU. The first call puts it there.
    [[nodiscard]] const PatchRow& row(render::Gl& gl) const;
    /// Empty from then on.
    [[nodiscard]] const Maps& maps() const { return maps_; }

    struct HeightsOnGpu {
        std::int32_t first = 0;
        std::int32_t side = 0;
    };
    /// On the draw thread: heights that are fine enough for its shadow, whether or not it is in view.
    [[nodiscard]] HeightsOnGpu shadowHeights(render::Gl& gl) const;

    /// After `row`, if it has holes: where their mask starts in the store.
    [[nodiscard]] std::int32_t holeMask() const { return static_cast<std::int32_t>(*holeRange_); }

    core::Tile tile;
    Mesh mesh;
    Relief relief;
    float canopyRadius = 0;
    std::optional<core::Rect> holes;  ///< Round all that it has.

private:
    friend class ChunkBuilder;

    std::shared_ptr<Store> store_;
    /// All the chunks round a reference picture's eye would not fit in one texture. Those in view do.
    bool waitsToBeSeen_ = false;

    // Until it is on the GPU.
    mutable Maps maps_;
    /// For each layer of the palette: texture coordinates at the south-west corner, repeats per unit, and its slice.
    /// The repeats are negative for a layer with no normal map.
    mutable std::vector<osg::Vec4f> palette_;
    mutable std::vector<std::uint32_t> holeMask_;

    mutable PatchRow row_{};
    mutable std::vector<render::Arena::Range> ranges_;
    mutable render::Arena::Range thinnedHeights_;
    mutable render::Arena::Range holeRange_;
};

class ChunkBuilder : public render::PageBuilder {
public:
    ChunkBuilder(const world::WorldSource& source, const settings::Settings& settings, bool reference);

    [[nodiscard]] std::shared_ptr<render::Resource> build(const core::Tile& tile) const override;
    [[nodiscard]] std::size_t estimateBytes(const core::Tile& tile) const override;

    /// What the atlas has room for. Growing it copies all of it, which takes a frame's time.
    [[nodiscard]] std::size_t roomBytes() const { return roomBytes_; }
    [[nodiscard]] const LayerLibrary& layers() const { return layers_; }
    [[nodiscard]] const std::shared_ptr<Store>& store() const { return store_; }

private:
    const world::WorldSource& source_;
    settings::Terrain settings_;
    bool reference_;
    std::size_t roomBytes_;
    LayerLibrary layers_;
    std::shared_ptr<Store> store_;
};

}  // namespace farshore::terrain
