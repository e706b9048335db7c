#pragma once

#include "components/render/gl.hpp"

namespace farshore::render {

/// A view's own pictures: the surfaces that triangles leave, those that compute shaders splat, the glows that are added
/// to them, and the frame that is composed of all three. render/target.glsl reads and writes them.
class Target {
public:
    Target(int pixelsWide, int pixelsHigh, int samples)
        : width(pixelsWide), height(pixelsHigh), samples_(std::max(1, samples)) {}

    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] bool isMultisampled() const { return samples_ > 1; }
    [[nodiscard]] int samples() const { return samples_; }

    // For the draw thread, in this order.

    /// Clears it, and has triangles drawn into it.
    void begin(Gl& gl);
    /// Binds all that render/target.glsl needs for the program in use.
    void bindForReading(Gl& gl) const;
    /// Enough of that to find rays, for a program that reads none of its pictures.
    void bindShape(Gl& gl) const;
    /// Has triangles add their light to a picture of its own, which starts black.
    void beginGlows(Gl& gl);
    [[nodiscard]] const Texture& glows() const { return glows_.color; }
    [[nodiscard]] const Canvas& composed() const { return composed_; }

    const int width;
    const int height;

private:
    int samples_;
    Framebuffer triangles_;
    Canvas splats_;
    Framebuffer glows_;
    Canvas composed_;
};

}  // namespace farshore::render
