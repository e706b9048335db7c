#include "components/render/target.hpp"

#include <osg/Vec4d>

namespace farshore::render {
namespace {

int splatSamples(int samples) {
    return std::min(samples, 4);
}

}  // namespace

std::size_t Target::bytes() const {
    const std::size_t pairsOfWords = samples_ + splatSamples(samples_) + 1;
    return 8 * pairsOfWords * width_ * height_;
}

void Target::begin(Gl& gl) {
    if (!triangles_.name) {
        triangles_ = gl.makeFramebuffer(width_, height_, samples_);
        splats_ = gl.makeWords(width_, height_, 2 * splatSamples(triangles_.samples), Words::One);
        composed_ = gl.makeWords(width_, height_, 1, Words::Two);
    }
    gl.begin(triangles_);
}

void Target::bindForCompute(Gl& gl) const {
    gl.end();
    gl.bind(0, triangles_.color);
    gl.bind(1, triangles_.depth);
    gl.bindImage(0, splats_);
    gl.bindImage(1, composed_);
    const int samples = triangles_.samples;
    gl.setUniform(0, std::array{osg::Vec4f(osg::Vec4d(width_, height_, samples, splatSamples(samples)))});
}

}  // namespace farshore::render
