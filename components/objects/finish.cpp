#include "components/objects/finish.hpp"

namespace farshore::objects {

Picture::Picture(std::vector<core::Mipmaps> layers, const render::TextureShape& shape)
    : layers_(std::move(layers)), shape_(shape) {
    for (const core::Mipmaps& layer : layers_) bytes += core::byteSize(layer);
}

void Picture::upload(render::Gl& gl) {
    texture = layers_.size() > 1 ? gl.makeTexture(layers_, shape_) : gl.makeTexture(layers_.front(), shape_);
    layers_ = std::vector<core::Mipmaps>();
}

Finish::Finish(std::shared_ptr<Picture> colorMap, std::shared_ptr<Picture> normalMap, std::shared_ptr<Store> store)
    : color_(std::move(colorMap)), normals_(std::move(normalMap)), store_(std::move(store)) {
    needs.push_back(color_);
    if (!normals_) return;
    needs.push_back(normals_);
    flags |= HasNormalMap;
}

void Finish::upload(render::Gl&) {
    group = store_->groups.size();
    store_->groups.emplace_back();
}

void Finish::apply(render::Gl& gl) const {
    gl.bind(0, color_->texture);
    gl.bind(1, (normals_ ? normals_ : color_)->texture);
    gl.cullBackFaces(!twoSided);
    const std::array uniforms{osg::Vec4f(static_cast<float>(flags), cutoff, impostorSize.x(), impostorSize.y()),
                              impostorBound};
    gl.setUniform(0, uniforms);
}

}  // namespace farshore::objects
