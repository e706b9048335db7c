#include "components/terrain/layers.hpp"

namespace farshore::terrain {
namespace {

constexpr core::Rgba flatNormal{128, 128, 255};

core::Mipmaps fitted(core::Image image, int side, core::Rgba ifEmpty) {
    if (image.pixels.empty()) return {core::Image(1, 1, ifEmpty)};
    if (image.pixels.size() == 1) return {std::move(image)};
    return core::mipmapped(core::resized(std::move(image), side, side));
}

void writeSlice(render::Gl& gl, render::Texture& array, const render::TextureShape& shape, int slice,
                const core::Mipmaps& mipmaps) {
    if (!array.name) array = gl.makeTexture(shape);
    const int side = shape.width;
    if (mipmaps.front().width == side) {
        gl.write(array, {slice}, mipmaps);
    } else {
        gl.write(array, {slice}, core::mipmapped({side, side, mipmaps.front().pixels.front()}));
    }
}

}  // namespace

Layer::Layer(world::LayerId id, world::LayerImages images, std::shared_ptr<LayerArrays> arrays)
    : hasNormalMap(!images.normalMap.pixels.empty()),
      color(fitted(std::move(images.color), arrays->shape.width, {})),
      normals(fitted(std::move(images.normalMap), arrays->shape.width, flatNormal)),
      id_(id),
      arrays_(std::move(arrays)) {
    bytes = (hasNormalMap ? 2 : 1) * core::mipmappedBytes(arrays_->shape.width);
    keptBytes = core::byteSize(color) + core::byteSize(normals);
}

void Layer::upload(render::Gl& gl) {
    writeSlice(gl, arrays_->colors, arrays_->shape, id_, color);
    if (hasNormalMap) writeSlice(gl, arrays_->normals, arrays_->shape, id_, normals);
}

LayerLibrary::LayerLibrary(const world::WorldSource& source, int anisotropy)
    : source_(source), arrays_(std::make_shared<LayerArrays>()) {
    const world::WorldInfo& world = source.info();
    arrays_->shape = {world.layerTextureSize, world.layerTextureSize, static_cast<int>(world.layers.size()), true,
                      anisotropy};
}

const std::shared_ptr<Layer>& LayerLibrary::get(world::LayerId id) const {
    return layers_.get(id, [&] { return std::make_shared<Layer>(id, source_.readLayer(id), arrays_); });
}

}  // namespace farshore::terrain
