#include "components/look/occlusion.hpp"

namespace farshore::look {

Occlusion::Occlusion(render::Techniques& techniques, const settings::Look& look, const Effects& effects)
    : technique_(techniques.make({{"look/occlusion.comp"}, effects.defines})),
      strengths_(static_cast<float>(look.ambientOcclusion), effects.contactShadows ? 1 : 0, 0, 0) {}

void Occlusion::search(render::Gl& gl, const render::Target& target, render::Canvas& found) const {
    const render::TextureShape half{(target.width + 1) / 2, (target.height + 1) / 2, 1};
    if (!found.texture.name) found = gl.makeCanvas(half, render::Canvas::TwoWords);
    if (!gl.apply(*technique_)) return;
    target.bindForReading(gl);
    gl.bindImage(2, found);
    gl.setUniform(1, std::array{strengths_});
    gl.dispatchPixels(half.width, half.height);
}

}  // namespace farshore::look
