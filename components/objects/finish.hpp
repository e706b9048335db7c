#pragma once

#include <memory>
#include <vector>

#include "components/objects/store.hpp"
#include "components/objects/texels.hpp"
#include "components/render/resource.hpp"

namespace farshore::objects {

class Picture : public render::Resource {
public:
    Picture(Texels texels, const render::TextureShape& shape);

    void upload(render::Gl& gl) override;

    render::Texture texture;

private:
    Texels texels_;  ///< Until the upload.
    render::TextureShape shape_;
};

/// All that must be the same within one draw call: a material without its colour.
class Finish : public render::Resource {
public:
    /// As in objects/finish.glsl.
    enum Flags { HasNormalMap = 1, IsUnlit = 2, IsTeam = 4, IsCutOut = 8, IsBlended = 16, IsAdditive = 32 };

    Finish(std::shared_ptr<Picture> colorMap, std::shared_ptr<Picture> normalMap, std::shared_ptr<Store> store);

    void upload(render::Gl& gl) override;
    /// Binds its textures and sets its uniforms.
    void apply(render::Gl& gl) const;
    /// Whether objects/cutouts.comp can draw it.
    [[nodiscard]] bool canSplat() const { return (flags & (IsCutOut | HasNormalMap)) == IsCutOut; }
    /// In the store, from the upload on.
    [[nodiscard]] std::size_t group() const { return *group_; }

    int flags = 0;
    float cutoff = 0;
    bool twoSided = false;

private:
    std::shared_ptr<Picture> color_;
    std::shared_ptr<Picture> normals_;
    std::shared_ptr<Store> store_;
    render::Arena::Range group_;
};

}  // namespace farshore::objects
