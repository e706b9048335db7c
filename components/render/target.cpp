#include "components/render/target.hpp"

#include <osg/Vec4d>

namespace farshore::render {
namespace {

constexpr int splatWords = 3;  // As in render/target.glsl.

int splatSamples(int samples) {
    return std::min(samples, 4);
}

}  // namespace

std::size_t Target::bytes() const {
    const std::size_t words = 3 * samples_ + splatWords * splatSamples(samples_) + 2;
    return 4 * words * width * height;
}

void Target::begin(Gl& gl) {
    if (!triangles_.name) {
        triangles_ = gl.makeFramebuffer(Framebuffer::Surfaces, width, height, samples_);
        splats_ = gl.makeCanvas({width, height, splatWords * splatSamples(triangles_.count)}, Canvas::Word);
        composed_ = gl.makeCanvas({width, height, 1}, Canvas::TwoWords);
    }
    gl.begin(triangles_);
}

void Target::bindForReading(Gl& gl) const {
    gl.bind(0, triangles_.color);
    gl.bind(1, triangles_.depth);
    gl.bindImage(0, splats_);
    bindShape(gl);
}

void Target::bindShape(Gl& gl) const {
    const int samples = triangles_.count;
    gl.setUniform(0, std::array{osg::Vec4f(osg::Vec4d(width, height, samples, splatSamples(samples)))});
}

void Target::beginGlows(Gl& gl) {
    if (!glows_.name) glows_ = gl.makeFramebuffer(Framebuffer::Light, width, height);
    gl.begin(glows_);
}

}  // namespace farshore::render
