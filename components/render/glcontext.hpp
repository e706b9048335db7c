#pragma once

#include <array>
#include <mutex>
#include <vector>

#include <osg/GLExtensions>
#include <osg/GLObjects>
#include <osg/ref_ptr>

#include "components/render/gl.hpp"
#include "components/render/shaders.hpp"

namespace farshore::render {

// Buffers are filled through these targets, which neither draws nor OSG's state depend on.
inline constexpr GLenum copyRead = 0x8F36;
inline constexpr GLenum copyWrite = 0x8F37;
// Others that OSG's headers lack.
inline constexpr GLenum r32ui = 0x8236;
inline constexpr GLenum rg32ui = 0x823C;
inline constexpr GLenum redInteger = 0x8D94;
inline constexpr GLenum rgInteger = 0x8228;

[[nodiscard]] inline const void* asOffset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);
}

/// What lasts as long as a GL context. OSG keeps one for each, and tells it when to delete and when the context goes.
class Gl::Context : public osg::GraphicsObjectManager {
public:
    enum class Kind { Buffer, Texture, VertexArray, Query, Framebuffer, Program };

    explicit Context(unsigned contextId);

    /// With the context current.
    void meet(const osg::GLExtensions& extensions);
    [[nodiscard]] GlName generate(Kind kind);

    void flushDeletedGLObjects(double, double&) override { flushAllDeletedGLObjects(); }
    void flushAllDeletedGLObjects() override;
    void deleteAllGLObjects() override;
    void discardAllGLObjects() override;

    osg::ref_ptr<const osg::GLExtensions> api;
    Techniques techniques;
    bool isSoftware = false;

    // Those that osg::GLExtensions lacks, or in the case of the first loads under the wrong name.
    void(GL_APIENTRY* vertexAttribFormat)(GLuint, GLint, GLenum, GLboolean, GLuint) = nullptr;
    void(GL_APIENTRY* copyBufferSubData)(GLenum, GLenum, GLintptr, GLintptr, GLsizeiptr) = nullptr;
    void(GL_APIENTRY* clearBufferData)(GLenum, GLenum, GLenum, GLenum, const void*) = nullptr;
    void(GL_APIENTRY* vertexAttribIFormat)(GLuint, GLint, GLenum, GLuint) = nullptr;
    void(GL_APIENTRY* copyImageSubData)(GLuint, GLenum, GLint, GLint, GLint, GLint, GLuint, GLenum, GLint, GLint, GLint,
                                        GLint, GLsizei, GLsizei, GLsizei) = nullptr;
    void(GL_APIENTRY* clearBufferfv)(GLenum, GLint, const GLfloat*) = nullptr;
    void(GL_APIENTRY* texStorage2DMultisample)(GLenum, GLsizei, GLenum, GLsizei, GLsizei, GLboolean) = nullptr;
    void(GL_APIENTRY* vertexBindingDivisor)(GLuint, GLuint) = nullptr;
    void(GL_APIENTRY* clearTexImage)(GLuint, GLint, GLenum, GLenum, const void*) = nullptr;  ///< From OpenGL 4.4.

    static constexpr int bindings = 8;  ///< The least that GL 4.3 has for storage.
    std::array<GlName, bindings> storageStreams;
    std::array<GlName, bindings> uniformStreams;
    /// All uploads pass through this. Given pixels directly, NVIDIA's driver keeps a copy of the whole texture in RAM.
    Buffer staging;
    std::size_t stagedBytes = 0;
    std::vector<std::weak_ptr<const std::function<void()>>> closingCalls;

private:
    std::mutex mutex_;
    std::vector<std::pair<Kind, GLuint>> dropped_;
    int life_ = 0;  ///< OSG gives a closed context's id to the next, in which the old names mean other objects.
};

}  // namespace farshore::render
