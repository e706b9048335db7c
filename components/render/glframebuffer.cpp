#include <osg/FrameBufferObject>
#include <osg/Texture2DMultisample>

#include "components/render/glcontext.hpp"

namespace farshore::render {
namespace {

constexpr GLenum packedFloatColor = 0x8C3A;  // GL_R11F_G11F_B10F: HDR in four bytes.
constexpr GLenum maxDepthTextureSamples = 0x910F;
constexpr GLenum maxColorTextureSamples = 0x910E;

GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

}  // namespace

Framebuffer Gl::makeFramebuffer(int width, int height, int samples) {
    const bool isMultisampled = samples > 1;
    samples = std::max(1, std::min({samples, integer(maxColorTextureSamples), integer(maxDepthTextureSamples)}));
    GlName name = context_.generate(Context::Kind::Framebuffer);
    const GLint hosts = integer(GL_DRAW_FRAMEBUFFER_BINDING_EXT);
    context_.api->glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, *name);

    const auto attach = [&](GLenum attachment, GLenum format) {
        Texture texture{context_.generate(Context::Kind::Texture),
                        isMultisampled ? Texture::Multisampled : Texture::Plain};
        const GLenum target = isMultisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
        bind(0, texture);
        if (isMultisampled) {
            context_.texStorage2DMultisample(target, samples, format, width, height, GL_TRUE);
        } else {
            context_.api->glTexStorage2D(target, 1, format, width, height);
        }
        context_.api->glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER_EXT, attachment, target, *texture.name, 0);
        return texture;
    };
    Framebuffer framebuffer{std::move(name),
                            attach(GL_COLOR_ATTACHMENT0_EXT, packedFloatColor),
                            attach(GL_DEPTH_ATTACHMENT_EXT, GL_DEPTH_COMPONENT32F),
                            width,
                            height,
                            samples};
    context_.api->glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, hosts);
    return framebuffer;
}

void Gl::begin(const Framebuffer& framebuffer) {
    hostFramebuffer_ = integer(GL_DRAW_FRAMEBUFFER_BINDING_EXT);
    glGetIntegerv(GL_VIEWPORT, hostViewport_.data());
    context_.api->glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, *framebuffer.name);
    glViewport(0, 0, framebuffer.width, framebuffer.height);
    constexpr GLfloat furthest = 0;
    context_.clearBufferfv(GL_DEPTH, 0, &furthest);
}

void Gl::end() {
    if (!hostFramebuffer_) return;
    context_.api->glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, *hostFramebuffer_);
    glViewport(hostViewport_[0], hostViewport_[1], hostViewport_[2], hostViewport_[3]);
    hostFramebuffer_.reset();
}

}  // namespace farshore::render
