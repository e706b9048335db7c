#include <osg/FrameBufferObject>
#include <osg/State>
#include <osg/Texture2DArray>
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

Framebuffer Gl::makeFramebuffer(Framebuffer::Kind kind, int width, int height, int count) {
    const bool isMultisampled = kind == Framebuffer::Surfaces && count > 1;
    if (isMultisampled) count = std::min({count, integer(maxColorTextureSamples), integer(maxDepthTextureSamples)});
    Framebuffer made{kind, width, height, count, context_.generate(Context::Kind::Framebuffer)};
    const GLint before = integer(GL_DRAW_FRAMEBUFFER_BINDING_EXT);
    context_.api->glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, *made.name);

    const auto attach = [&](GLenum attachment, GLenum format) {
        Texture texture{context_.generate(Context::Kind::Texture),
                        isMultisampled ? Texture::Multisampled : Texture::Plain};
        const GLenum target = isMultisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
        bind(0, texture);
        if (isMultisampled) {
            context_.texStorage2DMultisample(target, count, format, width, height, GL_TRUE);
        } else {
            context_.api->glTexStorage2D(target, 1, format, width, height);
        }
        context_.api->glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER_EXT, attachment, target, *texture.name, 0);
        return texture;
    };
    if (kind == Framebuffer::Shadows) {
        made.depth = {context_.generate(Context::Kind::Texture), Texture::Array};
        bind(0, made.depth);
        context_.api->glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_DEPTH_COMPONENT16, width, height, count);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
        glDrawBuffer(GL_NONE);
    } else {
        made.color = attach(GL_COLOR_ATTACHMENT0_EXT, kind == Framebuffer::Light ? packedFloatColor : GL_RGBA16);
        if (kind == Framebuffer::Surfaces) made.depth = attach(GL_DEPTH_ATTACHMENT_EXT, GL_DEPTH_COMPONENT32F);
    }
    context_.api->glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, before);
    return made;
}

void Gl::begin(const Framebuffer& framebuffer, int layer) {
    if (!hostFramebuffer_) {
        hostFramebuffer_ = integer(GL_DRAW_FRAMEBUFFER_BINDING_EXT);
        glGetIntegerv(GL_VIEWPORT, hostViewport_.data());
    }
    context_.api->glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, *framebuffer.name);
    if (framebuffer.kind == Framebuffer::Shadows) {
        context_.api->glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER_EXT, GL_DEPTH_ATTACHMENT_EXT,
                                                *framebuffer.depth.name, 0, layer);
    }
    glViewport(0, 0, framebuffer.width, framebuffer.height);
    constexpr std::array<GLfloat, 4> zeros{};
    // NVIDIA's driver would check the program in use against the clear's state, and compile it again to suit.
    context_.api->glUseProgram(0);
    context_.clearBufferfv(framebuffer.depth.name ? GL_DEPTH : GL_COLOR, 0, zeros.data());
    if (const auto* program = state_.getLastAppliedAttribute(osg::StateAttribute::PROGRAM)) program->apply(state_);
}

void Gl::end() {
    if (!hostFramebuffer_) return;
    context_.api->glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, *hostFramebuffer_);
    glViewport(hostViewport_[0], hostViewport_[1], hostViewport_[2], hostViewport_[3]);
    hostFramebuffer_.reset();
}

}  // namespace farshore::render
