#include "components/render/gl.hpp"

#include <osg/BufferObject>
#include <osg/ContextData>
#include <osg/Drawable>
#include <osg/State>
#include <osg/Texture>

#include "components/render/glcontext.hpp"
#include "components/render/glprogram.hpp"

namespace farshore::render {
namespace {

constexpr GLenum drawIndirectBuffer = 0x8F3F;
constexpr GLenum primitivesGenerated = 0x8C87;
/// Vertex attributes, texture fetches, images, indirect commands, buffer updates and storage.
constexpr GLbitfield afterCompute = 0x1 | 0x8 | 0x20 | 0x40 | 0x200 | 0x2000;

}  // namespace

Gl::Gl(osg::State& state)
    : state_(state),
      context_(*osg::get<Context>(state.getContextID())),
      hostVertexArray_(state.getCurrentVertexArrayObject()) {
    context_.meet(*state.get<osg::GLExtensions>());
}

Gl::~Gl() {
    end();
    if (counting_ != nullptr) context_.api->glEndQuery(primitivesGenerated);
    if (drewIndirect_) {
        context_.api->glBindBuffer(drawIndirectBuffer, 0);
        state_.unbindDrawIndirectBufferObject();
    }
    state_.bindVertexArrayObject(hostVertexArray_);
    for (int unit = 0; unit < unitsUsed_; ++unit)
        state_.haveAppliedTextureAttribute(unit, osg::StateAttribute::TEXTURE);
    for (int unit = 0; unit < imagesUsed_; ++unit)
        state_.haveAppliedAttribute(osg::StateAttribute::BINDIMAGETEXTURE, unit);
    for (int binding = 0; binding < bindingsUsed_; ++binding) {
        state_.haveAppliedAttribute(osg::StateAttribute::UNIFORMBUFFERBINDING, binding);
        state_.haveAppliedAttribute(osg::StateAttribute::SHADERSTORAGEBUFFERBINDING, binding);
    }
}

bool Gl::isSupported() const {
    return context_.api->glVersion > 4.29F && context_.api->isClipControlSupported;
}

bool Gl::isSoftware() const {
    return context_.isSoftware;
}

Techniques& Gl::techniques() const {
    return context_.techniques;
}

std::shared_ptr<const void> Gl::onClosing(std::function<void()> call) {
    auto kept = std::make_shared<const std::function<void()>>(std::move(call));
    std::erase_if(context_.closingCalls, [](const auto& other) { return other.expired(); });
    context_.closingCalls.emplace_back(kept);
    return kept;
}

bool Gl::apply(const osg::StateSet& stateSet) {
    const bool isLinked = !Program::in(stateSet).errors(*this);
    state_.apply(&stateSet);
    return isLinked;
}

void Gl::cullBackFaces(bool cull) {
    state_.applyMode(GL_CULL_FACE, cull);
}

void Gl::setUniform(int location, int value) {
    context_.api->glUniform1i(location, value);
}

void Gl::setUniform(int location, std::span<const osg::Vec4f> values) {
    context_.api->glUniform4fv(location, static_cast<GLsizei>(values.size()), values.front().ptr());
}

VertexArray Gl::makeVertexArray(std::span<const Attribute> attributes) {
    constexpr std::array<GLenum, 5> types{GL_FLOAT, GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT};
    VertexArray array{context_.generate(Context::Kind::VertexArray)};
    bind(array);
    GLuint location = 0;
    for (const Attribute& attribute : attributes) {
        context_.api->glEnableVertexAttribArray(location);
        const auto offset = static_cast<GLuint>(attribute.offset);
        if (attribute.type == Attribute::Int) {
            context_.vertexAttribIFormat(location, attribute.components, GL_INT, offset);
        } else {
            context_.vertexAttribFormat(location, attribute.components, types.at(attribute.type),
                                        attribute.type != Attribute::Float, offset);
        }
        context_.api->glVertexAttribBinding(location++, attribute.stream);
    }
    context_.vertexBindingDivisor(1, 1);
    return array;
}

void Gl::bind(const VertexArray& array) {
    state_.bindVertexArrayObject(*array.name);
}

void Gl::bindVertices(int stream, const Buffer& buffer, std::size_t stride) {
    context_.api->glBindVertexBuffer(stream, *buffer.name, 0, static_cast<GLsizei>(stride));
}

void Gl::bindIndices(const Buffer& buffer) {
    context_.api->glBindBuffer(GL_ELEMENT_ARRAY_BUFFER_ARB, *buffer.name);
}

void Gl::drawTriangles(std::size_t firstVertex, std::size_t vertexCount) {
    glDrawArrays(GL_TRIANGLES, static_cast<GLint>(firstVertex), static_cast<GLsizei>(vertexCount));
    ++drawCalls_;
}

void Gl::drawIndirect(const Buffer& commands, std::size_t first, std::size_t count) {
    context_.api->glBindBuffer(drawIndirectBuffer, *commands.name);
    context_.api->glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, asOffset(first * sizeof(DrawCommand)),
                                              static_cast<GLsizei>(count), sizeof(DrawCommand));
    drewIndirect_ = true;
    ++drawCalls_;
}

void Gl::draw(const osg::Drawable& drawable, int unit, const osg::Texture& texture) {
    touchUnit(unit);
    state_.haveAppliedTextureAttribute(unit, osg::StateAttribute::TEXTURE);
    state_.applyTextureAttribute(unit, &texture);
    state_.bindVertexArrayObject(hostVertexArray_);
    state_.Color(1, 1, 1);
    state_.Normal(0, 0, 1);
    osg::RenderInfo info(&state_, nullptr);
    drawable.draw(info);
    ++drawCalls_;
}

void Gl::flush() {
    glFlush();
}

void Gl::dispatch(std::size_t groups) {
    constexpr std::size_t row = 32768;  // GL promises only 65,535 groups along an axis.
    dispatch(static_cast<int>(std::min(groups, row)), static_cast<int>((groups + row - 1) / row));
}

void Gl::dispatch(int across, int up) {
    context_.api->glDispatchCompute(across, up, 1);
}

void Gl::dispatchPixels(int width, int height) {
    dispatch((width + 7) / 8, (height + 7) / 8);
    awaitCompute();
}

void Gl::awaitCompute() {
    context_.api->glMemoryBarrier(afterCompute);
}

void Gl::countTriangles(TriangleCount& count) {
    if (!count.query) {
        count.query = context_.generate(Context::Kind::Query);
        count.extra = context_.generate(Context::Kind::Buffer);
        context_.api->glBindBuffer(copyWrite, *count.extra);
        context_.api->glBufferData(copyWrite, sizeof(GLuint), nullptr, GL_STREAM_READ_ARB);
    }
    if (count.pending) {
        GLuint value = 0;
        context_.api->glGetQueryObjectuiv(*count.query, GL_QUERY_RESULT_AVAILABLE, &value);
        if (value == 0) return;
        context_.api->glGetQueryObjectuiv(*count.query, GL_QUERY_RESULT, &value);
        count.latest = value;
        if (count.hasExtra) {
            context_.api->glBindBuffer(copyRead, *count.extra);
            context_.api->glGetBufferSubData(copyRead, 0, sizeof value, &value);
            count.latest += value;
        }
    }
    context_.api->glBeginQuery(primitivesGenerated, *count.query);
    count.pending = true;
    count.hasExtra = false;
    counting_ = &count;
}

void Gl::countAlso(const Buffer& buffer, std::size_t offset) {
    if (counting_ == nullptr) return;
    context_.api->glBindBuffer(copyRead, *buffer.name);
    context_.api->glBindBuffer(copyWrite, *counting_->extra);
    context_.copyBufferSubData(copyRead, copyWrite, static_cast<GLintptr>(offset), 0, sizeof(GLuint));
    counting_->hasExtra = true;
}

}  // namespace farshore::render
