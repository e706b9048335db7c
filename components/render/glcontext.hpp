#pragma once

#include <array>
#include <mutex>
#include <vector>

#include <osg/GLExtensions>
#include <osg/GLObjects>
#include <osg/ref_ptr>

#include "components/render/gl.hpp"

namespace farshore::render {

/// What lasts as long as a GL context. OSG keeps one for each, and tells it when to delete and when the context goes.
class Gl::Context : public osg::GraphicsObjectManager {
public:
    enum class Kind { Buffer, Texture, VertexArray, Query };

    explicit Context(unsigned contextId);

    /// With the context current.
    void meet(const osg::GLExtensions& extensions);
    [[nodiscard]] GlName generate(Kind kind);

    void flushDeletedGLObjects(double, double&) override { flushAllDeletedGLObjects(); }
    void flushAllDeletedGLObjects() override;
    void deleteAllGLObjects() override;
    void discardAllGLObjects() override;

    osg::ref_ptr<const osg::GLExtensions> api;
    bool filtersAnisotropically = false;

    // Those that osg::GLExtensions lacks, or in the case of the first loads under the wrong name.
    void(GL_APIENTRY* vertexAttribFormat)(GLuint, GLint, GLenum, GLboolean, GLuint) = nullptr;
    void(GL_APIENTRY* copyBufferSubData)(GLenum, GLenum, GLintptr, GLintptr, GLsizeiptr) = nullptr;
    void(GL_APIENTRY* clearBufferData)(GLenum, GLenum, GLenum, GLenum, const void*) = nullptr;
    void(GL_APIENTRY* multiDrawElements)(GLenum, const GLsizei*, GLenum, const void* const*, GLsizei) = nullptr;
    void(GL_APIENTRY* vertexBindingDivisor)(GLuint, GLuint) = nullptr;

    static constexpr int bindings = 8;  ///< The least that GL 4.3 has for storage.
    std::array<GlName, bindings> storageStreams;
    std::array<GlName, bindings> uniformStreams;

private:
    std::mutex mutex_;
    std::vector<std::pair<Kind, GLuint>> dropped_;
    int life_ = 0;  ///< OSG gives a closed context's id to the next, in which the old names mean other objects.
};

}  // namespace farshore::render
