#pragma once

#include <memory>
#include <vector>

#include "components/objects/impostor.hpp"
#include "components/objects/store.hpp"
#include "components/render/resource.hpp"

namespace farshore::objects {

/// A texture, or an impostor's array of views.
class Picture : public render::Resource {
public:
    Picture(std::vector<core::Mipmaps> layers, const render::TextureShape& shape);

    void upload(render::Gl& gl) override;

    render::Texture texture;

private:
    std::vector<core::Mipmaps> layers_;
    render::TextureShape shape_;
};

/// All that must be the same within one draw call: a material without its colour, or an impostor.
class Finish : public render::Resource {
public:
    /// As in objects/surface.frag.
    enum Flags { HasNormalMap = 1, IsUnlit = 2, IsTeam = 4, IsCutOut = 8, IsBlended = 16 };

    Finish(std::shared_ptr<Picture> colorMap, std::shared_ptr<Picture> normalMap, std::shared_ptr<Store> store);

    void upload(render::Gl& gl) override;
    /// Binds its textures and sets its uniforms.
    void apply(render::Gl& gl) const;

    int flags = 0;
    float cutoff = 0;
    bool twoSided = false;
    bool isImpostor = false;
    osg::Vec4f impostorBound;  ///< The centre and radius of the model's bounding sphere.
    osg::Vec2f impostorSize;   ///< Impostor::radius and Impostor::halfHeight.
    std::size_t group = 0;     ///< In the store, from the upload on.

private:
    std::shared_ptr<Picture> color_;
    std::shared_ptr<Picture> normals_;
    std::shared_ptr<Store> store_;
};

}  // namespace farshore::objects
