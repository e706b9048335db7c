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
    using Floats [[gnu::vector_size(16)]] = float;

    /// Four values that are linear over the samples.
    struct Slope {
        Floats atOrigin, alongX, alongY;
        [[nodiscard]] Floats at(float x, float y) const { return atOrigin + alongX * x + alongY * y; }
    };

    /// A vertex, ready to be interpolated.
    struct Corner {
        Floats tint;  ///< Its colour x its material's, from 0 to 1.
        Floats normal;
        Floats uv;
    };

    struct Paint {
        const world::Material* material;
        const core::Mipmaps* texture;
    };

    struct Triangle {
        std::array<std::uint32_t, 3> corners;  ///< In `corners_`.
        Paint paint;
        float texels;   ///< Twice its area in the first mipmap.
        float opacity;  ///< Of the material and the corners.
    };

    /// The nearest pixel of a repeating image whose sides are powers of two.
    struct Sampler {
        const core::Rgba* pixels;
        std::uint32_t lastColumn;
        std::uint32_t lastRow;
        int rowShift;

        /// `u` and `v` are in 65536ths of a pixel. For one point, or for a vector of them.
        template <class Fixed>
        [[nodiscard]] Fixed indexAt(Fixed u, Fixed v) const {
            return (v >> 16 & lastRow) << rowShift | (u >> 16 & lastColumn);
        }
    };

    /// A triangle as the current view has it.
    struct Projected {
        Slope place;  ///< u and v as a sampler takes them, and then the depth.
        Slope tint;
        Slope normal;
        Sampler texture;
    };

    void drawTriangle(const Triangle& triangle);
    void fill(const Triangle& triangle, const std::array<osg::Vec3f, 3>& corners);
    template <class Span>
    void forEachSpan(std::array<osg::Vec3f, 3> corners, Span span);
    void resolve(Picture& picture, int y) const;

    int side_;
    std::vector<core::Mipmaps> textures_;
    std::vector<osg::Vec3f> positions_;  ///< Of each vertex,
    std::vector<Corner> corners_;        ///< as are these
    std::vector<Paint> paints_;          ///< and these.
    std::vector<Triangle> triangles_;

    std::vector<osg::Vec3f> points_;  ///< `positions_` in samples.
    std::vector<Projected> projected_;
    std::vector<std::int32_t> samples_;  ///< Depth above an index of `projected_`, so the largest is the nearest.
    std::int32_t indexMask_ = 0;
    std::int64_t samplesLeft_ = 0;
};

}  // namespace farshore::objects
