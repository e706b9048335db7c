#include "components/render/atlas.hpp"

#include <bit>

#include <osg/Vec4d>

namespace farshore::render {
namespace {

// As in render/atlas.glsl.
constexpr int unit = 3;
constexpr int location = 1;

/// Along a cell, which is one texel of the last mipmap.
constexpr unsigned cellSide = 1 << (Atlas::mipmaps - 1);

std::size_t cellsIn(int side) {
    const std::size_t across = std::max(std::bit_ceil<unsigned>(side) / cellSide, 1U);
    return across * across;
}

/// Cells are numbered along a Z curve, on which an aligned run of 4^n is a square.
Corner cornerOf(std::size_t cell, std::size_t cellsInLayer) {
    Corner corner{static_cast<int>(cell / cellsInLayer)};
    int step = cellSide;
    for (cell %= cellsInLayer; cell != 0; cell /= 4, step *= 2) {
        corner.x += (cell & 1) != 0 ? step : 0;
        corner.y += (cell & 2) != 0 ? step : 0;
    }
    return corner;
}

}  // namespace

Atlas::Atlas(int largestImage, int anisotropy, std::size_t expectedBytes) : anisotropy_(std::max(anisotropy, 1)) {
    const auto side = static_cast<int>(std::bit_ceil<unsigned>(std::max(largestImage, 1024)));
    shape_ = {.width = side, .height = side, .mipmaps = mipmaps};
    expectedLayers_ = static_cast<int>(std::min<std::size_t>(expectedBytes / core::mipmappedBytes(side), 2048));
}

Atlas::Slot Atlas::add(Gl& gl, const core::Mipmaps& image) {
    const int side = image.front().width;
    Arena::Range range = cells_.allocate(cellsIn(side), cellsIn(side));
    const Corner corner = cornerOf(*range, cellsIn(shape_.width));
    if (corner.layer >= shape_.layers) grow(gl, corner.layer + 1);
    gl.write(texture_, corner, std::span(image).first(std::min<std::size_t>(image.size(), mipmaps)));
    return {std::move(range), osg::Vec4d(corner.x, corner.y, corner.layer, side)};
}

void Atlas::grow(Gl& gl, int layers) {
    TextureShape larger = shape_;
    larger.layers = std::max(layers + layers / 4, expectedLayers_);
    Texture texture = gl.makeTexture(larger);
    if (texture_.name) gl.copy(texture_, shape_, texture);
    texture_ = std::move(texture);
    shape_ = larger;
}

void Atlas::bind(Gl& gl) const {
    gl.bind(unit, texture_);
    gl.setUniform(location,
                  std::array{osg::Vec4f(osg::Vec4d(1.0 / shape_.width, gl.anisotropy(anisotropy_), mipmaps - 1, 0))});
}

}  // namespace farshore::render
