#pragma once

#include "components/render/gl.hpp"

namespace farshore::render {

/// A view's own pictures: HDR colour and float depth that triangles are drawn into, splats that compute shaders
/// draw, and the frame that is composed of both. render/target.glsl reads and writes them.
class Target {
public:
    Target(int width, int height, int samples) : width_(width), height_(height), samples_(std::max(1, samples)) {}

    [[nodiscard]] bool hasSize(int width, int height) const { return width == width_ && height == height_; }
    [[nodiscard]] std::size_t bytes() const;

    // For the draw thread, in this order.

    /// Clears it, and has triangles drawn into it.
    void begin(Gl& gl);
    /// Ends that, and binds all that render/target.glsl needs for the compute shader in use.
    void bindForCompute(Gl& gl) const;
    void bindComposed(Gl& gl, int unit) const { gl.bind(unit, composed_.texture); }

private:
    int width_;
    int height_;
    int samples_;
    Framebuffer triangles_;
    Words splats_;
    Words composed_;
};

}  // namespace farshore::render
