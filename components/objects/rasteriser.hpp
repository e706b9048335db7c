#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <osg/Matrixf>

#include "components/core/image.hpp"
#include "components/world/model.hpp"

namespace farshore::objects {

/// Puts `centre` at the origin, `toEye` along z, and the model's z up the picture.
[[nodiscard]] inline osg::Matrixf viewFrom(const osg::Vec3f& toEye, const osg::Vec3f& centre) {
    return osg::Matrixf::translate(-centre) * osg::Matrixf::lookAt({}, -toEye, osg::Z_AXIS);
}

/// Draws small orthographic pictures of a model's parts without GL, with four samples to a pixel.
class Rasteriser {
public:
    struct Picture {
        core::Image color;  ///< Alpha is how much of the pixel is covered.
        /// The normal, and in alpha the picture's z, each times the share that is covered: 1 to 255 for -1 to 1.
        core::Image shape;
    };

    /// The parts must outlive this. `side` is in pixels.
    Rasteriser(const std::vector<const world::Part*>& parts, int side);

    /// From now on, draws these triangles. They number the parts' vertices one after another, and each lies in one
    /// part.
    void setTriangles(const std::vector<std::uint32_t>& indices);

    /// `view` takes the model to the picture: x and y from -1 to 1, and z from -1 to 1 towards the eye.
    [[nodiscard]] Picture draw(const osg::Matrixf& view);

private:
    /// A value that is linear over the samples.
    struct Slope {
        float atOrigin, alongX, alongY;
        [[nodiscard]] float at(float x, float y) const { return atOrigin + alongX * x + alongY * y; }
    };

    struct Paint {
        const world::Material* material;
        const core::Mipmaps* texture;
    };

    struct Triangle {
        std::array<std::uint32_t, 3> corners;  ///< In `vertices_`.
        Paint paint;
        float texels;   ///< Twice its area in the first mipmap.
        float opacity;  ///< Of the material and the corners.
    };

    /// A triangle as the current view has it.
    struct Projected {
        const Triangle* triangle;
        const core::Image* mipmap;
        Slope second, third;  ///< The weights of those corners.
        Slope u, v;
        bool flipsNormal;
    };

    void drawTriangle(const Triangle& triangle);
    template <class Span>
    void forEachSpan(std::array<osg::Vec3f, 3> corners, Span span);
    void fill(const std::array<osg::Vec3f, 3>& corners, Slope depth);
    void resolve(Picture& picture, int x, int y) const;

    int side_;
    std::vector<core::Mipmaps> textures_;
    std::vector<world::Vertex> vertices_;
    std::vector<Paint> paints_;  ///< Of each vertex.
    std::vector<Triangle> triangles_;

    std::vector<osg::Vec3f> points_;  ///< `vertices_` in samples.
    std::vector<Projected> projected_;
    std::vector<std::uint64_t> samples_;  ///< Depth above an index of `projected_`, so the largest is the nearest.
    std::int64_t samplesLeft_ = 0;
};

}  // namespace farshore::objects
