#pragma once

#include "components/render/arena.hpp"
#include "components/render/gl.hpp"

namespace farshore::render {

/// Square images of any size, with their mipmaps, in one array texture: one shader can read them all, and adding
/// one seldom allocates. render/atlas.glsl reads them. For the draw thread.
class Atlas {
public:
    static constexpr int mipmaps = 6;

    /// An image stays for as long as this is kept.
    struct Slot {
        Arena::Range range;
        osg::Vec4f place;  ///< Its corner in texels, its layer and its side.
    };

    /// It starts with `expectedBytes`, because to grow it must be copied.
    Atlas(int largestImage, int anisotropy, std::size_t expectedBytes);

    [[nodiscard]] Slot add(Gl& gl, const core::Mipmaps& image);

    /// Binds the texture, and sets the uniform that goes with it.
    void bind(Gl& gl) const;

private:
    void grow(Gl& gl, int layers);

    int anisotropy_;
    TextureShape shape_;
    int expectedLayers_;
    Texture texture_;
    Arena cells_;
};

}  // namespace farshore::render
