#include "components/objects/finish.hpp"

#include <utility>

namespace farshore::objects {

Picture::Picture(Texels texels, const render::TextureShape& shape) : texels_(std::move(texels)), shape_(shape) {
    bytes = std::visit([](const auto& levels) { return core::byteSize(levels); }, texels_);
}

void Picture::upload(render::Gl& gl) {
    texture =
        std::visit([&](const auto& levels) { return gl.makeTexture(levels, shape_); }, std::exchange(texels_, {}));
}

Finish::Finish(std::shared_ptr<Picture> colorMap, std::shared_ptr<Picture> normalMap, std::shared_ptr<Store> store)
    : color_(std::move(colorMap)), normals_(std::move(normalMap)), store_(std::move(store)) {
    needs.push_back(color_);
    if (!normals_) return;
    needs.push_back(normals_);
    flags |= HasNormalMap;
}

void Finish::upload(render::Gl&) {
    group_ = store_->addGroup();
}

void Finish::apply(render::Gl& gl) const {
    gl.bind(2, color_->texture);
    gl.bind(3, (normals_ ? normals_ : color_)->texture);
    gl.cullBackFaces(!twoSided);
    gl.setUniform(4, std::array{osg::Vec4f(static_cast<float>(flags), cutoff, twoSided ? 1 : 0, 0)});
}

}  // namespace farshore::objects
