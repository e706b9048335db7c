#include "components/render/glcontext.hpp"

#include <string_view>
#include <utility>

namespace farshore::render {

Gl::Context::Context(unsigned contextId) : osg::GraphicsObjectManager("Farshore", contextId) {
    osg::setGLExtensionFuncPtr(vertexAttribFormat, "glVertexAttribFormat");
    osg::setGLExtensionFuncPtr(copyBufferSubData, "glCopyBufferSubData");
    osg::setGLExtensionFuncPtr(clearBufferData, "glClearBufferData");
    osg::setGLExtensionFuncPtr(vertexAttribIFormat, "glVertexAttribIFormat");
    osg::setGLExtensionFuncPtr(copyImageSubData, "glCopyImageSubData");
    osg::setGLExtensionFuncPtr(clearBufferfv, "glClearBufferfv");
    osg::setGLExtensionFuncPtr(texStorage2DMultisample, "glTexStorage2DMultisample");
    osg::setGLExtensionFuncPtr(clearTexImage, "glClearTexImage");
    osg::setGLExtensionFuncPtr(vertexBindingDivisor, "glVertexBindingDivisor");
}

void Gl::Context::meet(const osg::GLExtensions& extensions) {
    if (api == &extensions) return;
    api = &extensions;
    isSoftware = std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).starts_with("llvmpipe");
    if (osg::isGLExtensionSupported(extensions.contextID, "GL_KHR_parallel_shader_compile")) {
        void(GL_APIENTRY * setThreads)(GLuint) = nullptr;
        // NVIDIA's driver has none until it is asked. More than these would wait for Compose and Water.
        if (osg::setGLExtensionFuncPtr(setThreads, "glMaxShaderCompilerThreadsKHR")) setThreads(6);
    }
}

GlName Gl::Context::generate(Kind kind) {
    auto name = std::make_unique<GLuint>();
    switch (kind) {
        case Kind::Buffer:
            api->glGenBuffers(1, name.get());
            break;
        case Kind::Texture:
            glGenTextures(1, name.get());
            break;
        case Kind::VertexArray:
            api->glGenVertexArrays(1, name.get());
            break;
        case Kind::Query:
            api->glGenQueries(1, name.get());
            break;
        case Kind::Framebuffer:
            api->glGenFramebuffers(1, name.get());
            break;
        case Kind::Program:
            *name = api->glCreateProgram();
            break;
    }
    return {name.release(), [context = osg::ref_ptr(this), kind, life = life_](const GLuint* released) {
                const std::unique_ptr<const GLuint> owned(released);
                const std::scoped_lock lock(context->mutex_);
                if (life == context->life_) context->dropped_.emplace_back(kind, *owned);
            }};
}

void Gl::Context::flushAllDeletedGLObjects() {
    std::unique_lock lock(mutex_);
    const auto dropped = std::exchange(dropped_, {});
    lock.unlock();
    for (const auto& [kind, name] : dropped) {
        switch (kind) {
            case Kind::Buffer:
                api->glDeleteBuffers(1, &name);
                break;
            case Kind::Texture:
                glDeleteTextures(1, &name);
                break;
            case Kind::VertexArray:
                api->glDeleteVertexArrays(1, &name);
                break;
            case Kind::Query:
                api->glDeleteQueries(1, &name);
                break;
            case Kind::Framebuffer:
                api->glDeleteFramebuffers(1, &name);
                break;
            case Kind::Program:
                api->glDeleteProgram(name);
                break;
        }
    }
}

void Gl::Context::deleteAllGLObjects() {
    storageStreams = uniformStreams = {};
    staging = {};
    flushAllDeletedGLObjects();
    discardAllGLObjects();
}

void Gl::Context::discardAllGLObjects() {
    for (const auto& kept : std::exchange(closingCalls, {})) {
        if (const auto call = kept.lock()) (*call)();
    }
    techniques.release();
    storageStreams = uniformStreams = {};
    staging = {};
    const std::scoped_lock lock(mutex_);
    dropped_.clear();
    ++life_;
}

}  // namespace farshore::render
