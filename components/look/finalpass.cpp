#include "components/look/finalpass.hpp"

#include <bit>

#include <osg/Vec4d>

namespace farshore::look {
namespace {

enum Stage { Pick, Shrink, Grow };  // As in look/bloom.comp.

/// A quarter of the picture's size, and halvings down to about 12 rows, so that the glow's reach follows the picture.
render::TextureShape bloomShape(const render::Target& target) {
    const int height = (target.height + 3) / 4;
    return {.width = (target.width + 3) / 4,
            .height = height,
            .layers = 1,
            .mipmaps = std::max<int>(std::bit_width<unsigned>(height / 8), 1)};
}

}  // namespace

FinalPass::FinalPass(render::Techniques& techniques, const settings::Look& look, const Effects& effects)
    : bloom_(static_cast<float>(look.bloom)),
      smoothEdges_(look.smoothEdges),
      spreading_(bloom_ > 0 ? techniques.make({{"look/bloom.comp"}, effects.defines}) : nullptr),
      finishing_(techniques.make({{"look/final.comp"}, effects.defines})) {}

void FinalPass::receive(render::Gl& gl, const render::Target& target, Pictures& pictures) {
    if (!pictures.lit.texture.name) {
        const render::TextureShape whole{.width = target.width, .height = target.height, .layers = 1, .mipmaps = 1};
        pictures = {gl.makeCanvas(whole, render::Canvas::FourHalves),
                    gl.makeCanvas(bloomShape(target), render::Canvas::FourHalves)};
    }
    gl.bindImage(2, pictures.lit);
}

void FinalPass::spread(render::Gl& gl, const render::Target& target, const Pictures& pictures) const {
    if (!spreading_ || !gl.apply(*spreading_)) return;
    const render::TextureShape shape = bloomShape(target);
    const auto run = [&](Stage stage, int from, int to) {
        gl.bind(0, (stage == Pick ? pictures.lit : pictures.bloom).texture);
        gl.bindImage(0, pictures.bloom, to);
        gl.setUniform(0, std::array{osg::Vec4f(osg::Vec4d(stage, from, 0, 0))});
        gl.dispatchPixels(std::max(shape.width >> to, 1), std::max(shape.height >> to, 1));
    };
    run(Pick, 0, 0);
    for (int mipmap = 1; mipmap < shape.mipmaps; ++mipmap) run(Shrink, mipmap - 1, mipmap);
    for (int mipmap = shape.mipmaps - 1; mipmap > 0; --mipmap) run(Grow, mipmap, mipmap - 1);
}

void FinalPass::apply(render::Gl& gl, const render::Target& target, const Pictures& pictures) const {
    spread(gl, target, pictures);
    if (!gl.apply(*finishing_)) return;
    gl.bind(0, pictures.lit.texture);
    gl.bind(1, pictures.bloom.texture);
    gl.bindImage(1, target.composed());
    const float perMipmap = bloom_ / static_cast<float>(bloomShape(target).mipmaps);
    gl.setUniform(0, std::array{osg::Vec4f(perMipmap, smoothEdges_ ? 1 : 0, 0, 0)});
    gl.dispatchPixels(target.width, target.height);
}

}  // namespace farshore::look
