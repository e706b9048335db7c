#pragma once

#include <vector>

#include "components/render/pager.hpp"
#include "components/terrain/layers.hpp"
#include "components/terrain/maps.hpp"
#include "components/terrain/relief.hpp"

namespace farshore::terrain {

/// The ground of one tile.
class Chunk : public render::Resource {
public:
    void upload(render::Gl& gl) override;

    core::Tile tile;
    Mesh mesh;
    Relief relief;
    /// For each layer of the palette: texture coordinates at the south-west corner, repeats per unit, and its slice.
    /// The repeats are negative for a layer with no normal map.
    std::vector<osg::Vec4f> palette;
    bool isComposite = false;
    int surfaceSide = 1;
    int colorSide = 1;
    float canopyRadius = 0;
    int anisotropy = 1;

    Maps maps;  ///< Until the upload.
    struct {
        render::Texture heights;
        render::Texture surface;
        render::Texture color;  ///< The composite map, or the splat maps.
        render::Texture canopy;
    } gpu;
};

class ChunkBuilder : public render::PageBuilder {
public:
    ChunkBuilder(const world::WorldSource& source, const settings::Settings& settings, bool reference);

    [[nodiscard]] std::shared_ptr<render::Resource> build(const core::Tile& tile) const override;
    [[nodiscard]] std::size_t estimateBytes(const core::Tile& tile) const override;

    [[nodiscard]] const LayerLibrary& layers() const { return layers_; }

private:
    const world::WorldSource& source_;
    settings::Terrain settings_;
    int anisotropy_;
    bool reference_;
    LayerLibrary layers_;
};

}  // namespace farshore::terrain
