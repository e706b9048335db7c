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

/// A view's own HDR colour and float depth.
class Target : public osg::Referenced {
public:
    /// With fewer than 2 `samples` the textures are plain ones.
    Target(int width, int height, int samples);

    [[nodiscard]] bool hasSize(int width, int height) const;
    [[nodiscard]] std::size_t bytes() const;

    /// Has `scene` draw into this target, and later `resolve` draw into the host's frame.
    /// `resolve` must hold on to this target; `scene` must not, or neither would ever go.
    void cull(osgUtil::CullVisitor& visitor, Pass scene, Pass resolve);

    /// For the draw thread: binds colour and depth to this unit and the next, and returns their samples.
    int bind(Gl& gl, int unit) const;

    void releaseGLObjects(osg::State* state) const;

private:
    osg::ref_ptr<osg::Texture> color_;
    osg::ref_ptr<osg::Texture> depth_;
    osg::ref_ptr<osg::Camera> camera_;
    osg::ref_ptr<osg::StateSet> sceneState_;
    osg::ref_ptr<osg::StateSet> resolveState_;
    int samples_;
};

}  // namespace farshore::render
