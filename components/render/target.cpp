#include "components/render/target.hpp"

#include <osg/Texture2D>
#include <osg/Texture2DMultisample>
#include <osgUtil/CullVisitor>

namespace farshore::render {
namespace {

constexpr GLenum packedFloatColor = 0x8C3A;  // GL_R11F_G11F_B10F: HDR in four bytes.
constexpr int mostSplatSamples = 4;

class PassDrawable : public osg::Drawable {
public:
    explicit PassDrawable(Pass pass) : pass_(std::move(pass)) {
        setSupportsDisplayList(false);
        setUseVertexBufferObjects(false);
    }

    void drawImplementation(osg::RenderInfo& info) const override {
        Gl gl(*info.getState());
        pass_(gl);
    }

private:
    Pass pass_;
};

/// Under a state set of its own, so that OSG applies the next drawable's state afresh.
void addPass(osgUtil::CullVisitor& visitor, const osg::StateSet& stateSet, osg::Drawable* drawable) {
    visitor.pushStateSet(&stateSet);
    visitor.addDrawable(drawable, visitor.getModelViewMatrix());
    visitor.popStateSet();
}

/// Its one child is whatever pass this frame brings.
class PassCamera : public osg::Camera {
public:
    std::function<void()> onTraverse;

    void traverse(osg::NodeVisitor&) override { onTraverse(); }
};

/// Only the draw thread can ask how many samples the GPU has.
class CappedMultisample : public osg::Texture2DMultisample {
public:
    using Texture2DMultisample::Texture2DMultisample;

    void apply(osg::State& state) const override {
        if (getTextureObject(state.getContextID()) == nullptr) {
            const_cast<CappedMultisample*>(this)->setNumSamples(std::min(getNumSamples(), Gl(state).maxSamples()));
        }
        Texture2DMultisample::apply(state);
    }
};

osg::ref_ptr<osg::Texture> makeAttachment(int width, int height, int samples, GLenum format, GLenum channels) {
    osg::ref_ptr<osg::Texture> texture;
    if (samples > 1) {
        const osg::ref_ptr multisample = new CappedMultisample(samples, GL_TRUE);
        multisample->setTextureSize(width, height);
        texture = multisample;
    } else {
        const osg::ref_ptr plain = new osg::Texture2D;
        plain->setTextureSize(width, height);
        texture = plain;
    }
    texture->setInternalFormat(static_cast<GLint>(format));
    texture->setSourceFormat(channels);
    texture->setSourceType(GL_FLOAT);
    texture->setResizeNonPowerOfTwoHint(false);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);
    texture->setFilter(osg::Texture::MAG_FILTER, osg::Texture::NEAREST);
    return texture;
}

}  // namespace

Target::Target(int width, int height, int samples)
    : color_(makeAttachment(width, height, samples, packedFloatColor, GL_RGB)),
      depth_(makeAttachment(width, height, samples, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT)),
      camera_(new PassCamera),
      sceneState_(new osg::StateSet),
      presentState_(new osg::StateSet),
      samples_(std::max(1, samples)) {
    camera_->setRenderOrder(osg::Camera::PRE_RENDER);
    camera_->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera_->setReferenceFrame(osg::Camera::ABSOLUTE_RF);
    camera_->setInheritanceMask(0);
    camera_->setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera_->setViewport(0, 0, width, height);
    camera_->setClearMask(GL_DEPTH_BUFFER_BIT);  // Where the depth stays 0, the colour is not read.
    camera_->setClearDepth(0);
    camera_->setDrawBuffer(GL_COLOR_ATTACHMENT0_EXT);
    camera_->setReadBuffer(GL_COLOR_ATTACHMENT0_EXT);
    camera_->attach(osg::Camera::COLOR_BUFFER, color_);
    camera_->attach(osg::Camera::DEPTH_BUFFER, depth_);
    presentState_->setRenderBinDetails(-1, "RenderBin");  // Before the host's own things, which it may hide.
}

bool Target::hasSize(int width, int height) const {
    return color_->getTextureWidth() == width && color_->getTextureHeight() == height;
}

std::size_t Target::bytes() const {
    const std::size_t pairsOfWords = samples_ + std::min(samples_, mostSplatSamples) + 1;
    return 8 * pairsOfWords * color_->getTextureWidth() * color_->getTextureHeight();
}

void Target::cull(osgUtil::CullVisitor& visitor, Pass scene, Pass present) {
    auto& camera = static_cast<PassCamera&>(*camera_);
    camera.onTraverse = [&] { addPass(visitor, *sceneState_, new PassDrawable(std::move(scene))); };
    camera.accept(visitor);
    camera.onTraverse = nullptr;
    addPass(visitor, *presentState_, new PassDrawable(std::move(present)));
}

void Target::bindForCompute(Gl& gl) {
    const int width = color_->getTextureWidth();
    const int height = color_->getTextureHeight();
    const int samples = samples_ > 1 ? static_cast<const osg::Texture2DMultisample&>(*color_).getNumSamples() : 1;
    const int splatSamples = std::min(samples, mostSplatSamples);
    if (!hasComposed()) {
        splats_ = gl.makeWords(width, height, 2 * splatSamples, Words::One);
        composed_ = gl.makeWords(width, height, 1, Words::Two);
    }
    gl.unbindTarget();
    gl.bind(0, *color_);
    gl.bind(1, *depth_);
    gl.bindImage(0, splats_);
    gl.bindImage(1, composed_);
    gl.setUniform(0, std::array{osg::Vec4f(osg::Vec4d(width, height, samples, splatSamples))});
}

void Target::releaseGLObjects(osg::State* state) const {
    camera_->releaseGLObjects(state);
    color_->releaseGLObjects(state);
    depth_->releaseGLObjects(state);
}

}  // namespace farshore::render
