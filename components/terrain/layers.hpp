#pragma once

#include <memory>

#include "components/core/memo.hpp"
#include "components/render/gl.hpp"
#include "components/render/resource.hpp"
#include "components/world/source.hpp"

namespace farshore::terrain {

/// The textures of all layers on the GPU, a slice each. For the draw thread.
struct LayerArrays {
    render::TextureShape shape;
    render::Texture colors;
    render::Texture normals;  ///< Made when a layer has a normal map.
};

/// One ground layer's textures. Workers go on baking from them after the upload.
class Layer : public render::Resource {
public:
    Layer(world::LayerId id, world::LayerImages images, std::shared_ptr<LayerArrays> arrays);

    void upload(render::Gl& gl) override;

    bool hasNormalMap;
    /// A plain colour and a missing normal map are one pixel.
    core::Mipmaps color;
    core::Mipmaps normals;

private:
    world::LayerId id_;
    std::shared_ptr<LayerArrays> arrays_;
};

/// Reads each layer when a chunk first needs it. For any thread.
class LayerLibrary {
public:
    LayerLibrary(const world::WorldSource& source, int anisotropy);

    [[nodiscard]] const std::shared_ptr<Layer>& get(world::LayerId id) const;
    [[nodiscard]] std::shared_ptr<const LayerArrays> arrays() const { return arrays_; }

private:
    const world::WorldSource& source_;
    std::shared_ptr<LayerArrays> arrays_;
    core::Memo<world::LayerId, std::shared_ptr<Layer>> layers_;
};

}  // namespace farshore::terrain
