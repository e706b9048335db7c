#pragma once

#include <functional>

#include <osg/Camera>

#include "components/render/gl.hpp"

namespace osgUtil {
class CullVisitor;
}

namespace farshore::render {

/// Work for the draw thread. It owns all that it reads, since the next cull may run beside it.
using Pass = std::function<void(Gl&)>;

/// A view's own pictures: HDR colour and float depth that triangles are drawn into, splats that compute shaders
/// draw, and the frame that is composed of both. render/target.glsl reads and writes them.
class Target : public osg::Referenced {
public:
    /// With fewer than 2 `samples` the textures are plain ones.
    Target(int width, int height, int samples);

    [[nodiscard]] bool hasSize(int width, int height) const;
    [[nodiscard]] std::size_t bytes() const;

    /// Has `scene` draw into this target, and later `present` draw into the host's frame.
    /// `present` must hold on to this target; `scene` must not, or neither would ever go.
    void cull(osgUtil::CullVisitor& visitor, Pass scene, Pass present);

    // For the draw thread.

    /// Ends drawing triangles, and binds all that render/target.glsl needs for the compute shader in use.
    void bindForCompute(Gl& gl);
    void bindComposed(Gl& gl, int unit) const { gl.bind(unit, composed_.texture); }
    /// Whether anything has been composed.
    [[nodiscard]] bool hasComposed() const { return composed_.texture.name != nullptr; }

    void releaseGLObjects(osg::State* state) const;

private:
    osg::ref_ptr<osg::Texture> color_;
    osg::ref_ptr<osg::Texture> depth_;
    osg::ref_ptr<osg::Camera> camera_;
    osg::ref_ptr<osg::StateSet> sceneState_;
    osg::ref_ptr<osg::StateSet> presentState_;
    int samples_;
    Words splats_;
    Words composed_;
};

}  // namespace farshore::render
