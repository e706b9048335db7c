#include "components/render/gl.hpp"

#include <bit>

#include <osg/BufferObject>
#include <osg/ContextData>
#include <osg/State>
#include <osg/Texture2DArray>

#include "components/render/glcontext.hpp"

namespace farshore::render {
namespace {

// Buffers are filled through these targets, which neither draws nor OSG's state depend on.
constexpr GLenum copyRead = 0x8F36;
constexpr GLenum copyWrite = 0x8F37;
constexpr GLenum drawIndirectBuffer = 0x8F3F;
constexpr GLenum primitivesGenerated = 0x8C87;
constexpr GLenum maxDepthTextureSamples = 0x910F;
constexpr GLenum maxColorTextureSamples = 0x910E;
constexpr GLenum r32ui = 0x8236;
constexpr GLenum redInteger = 0x8D94;
/// Vertex attributes, indirect commands, buffer updates and storage.
constexpr GLbitfield afterCompute = 0x1 | 0x40 | 0x200 | 0x2000;

GLenum targetOf(const Texture& texture) {
    return texture.isArray ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

const void* asOffset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);
}

}  // namespace

Gl::Gl(osg::State& state)
    : state_(state),
      context_(*osg::get<Context>(state.getContextID())),
      hostVertexArray_(state.getCurrentVertexArrayObject()) {
    context_.meet(*state.get<osg::GLExtensions>());
}

Gl::~Gl() {
    if (counting_) context_.api->glEndQuery(primitivesGenerated);
    if (drewIndirect_) {
        context_.api->glBindBuffer(drawIndirectBuffer, 0);
        state_.unbindDrawIndirectBufferObject();
    }
    state_.bindVertexArrayObject(hostVertexArray_);
    for (int unit = 0; unit < unitsUsed_; ++unit)
        state_.haveAppliedTextureAttribute(unit, osg::StateAttribute::TEXTURE);
    for (int binding = 0; binding < bindingsUsed_; ++binding) {
        state_.haveAppliedAttribute(osg::StateAttribute::UNIFORMBUFFERBINDING, binding);
        state_.haveAppliedAttribute(osg::StateAttribute::SHADERSTORAGEBUFFERBINDING, binding);
    }
}

bool Gl::isSupported() const {
    return context_.api->glVersion > 4.29F && context_.api->isClipControlSupported;
}

int Gl::maxSamples() const {
    GLint color = 1;
    GLint depth = 1;
    glGetIntegerv(maxColorTextureSamples, &color);
    glGetIntegerv(maxDepthTextureSamples, &depth);
    return std::min(color, depth);
}

bool Gl::apply(const osg::StateSet& stateSet) {
    state_.apply(&stateSet);
    return state_.getLastAppliedProgramObject() != nullptr;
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

Buffer Gl::makeBuffer(Bytes data) {
    Buffer buffer{context_.generate(Context::Kind::Buffer), data.size()};
    context_.api->glBindBuffer(copyWrite, *buffer.name);
    context_.api->glBufferData(copyWrite, std::ssize(data), data.data(), GL_STATIC_DRAW_ARB);
    return buffer;
}

void Gl::grow(Buffer& buffer, std::size_t bytes) {
    if (bytes <= buffer.bytes) return;
    Buffer larger{context_.generate(Context::Kind::Buffer), std::bit_ceil(bytes)};
    context_.api->glBindBuffer(copyWrite, *larger.name);
    context_.api->glBufferData(copyWrite, static_cast<GLsizeiptr>(larger.bytes), nullptr, GL_STATIC_DRAW_ARB);
    if (buffer.name) {
        context_.api->glBindBuffer(copyRead, *buffer.name);
        context_.copyBufferSubData(copyRead, copyWrite, 0, 0, static_cast<GLsizeiptr>(buffer.bytes));
    }
    buffer = std::move(larger);
}

void Gl::write(const Buffer& buffer, std::size_t offset, Bytes data) {
    context_.api->glBindBuffer(copyWrite, *buffer.name);
    context_.api->glBufferSubData(copyWrite, static_cast<GLintptr>(offset), std::ssize(data), data.data());
}

void Gl::zero(const Buffer& buffer) {
    context_.api->glBindBuffer(copyWrite, *buffer.name);
    context_.clearBufferData(copyWrite, r32ui, redInteger, GL_UNSIGNED_INT, nullptr);
}

void Gl::bindStorage(int binding, const Buffer& buffer) {
    bindingsUsed_ = std::max(bindingsUsed_, binding + 1);
    context_.api->glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, *buffer.name);
}

void Gl::streamStorage(int binding, Bytes data) {
    stream(GL_SHADER_STORAGE_BUFFER, binding, context_.storageStreams.at(binding), data);
}

void Gl::streamUniformBlock(int binding, Bytes data) {
    stream(GL_UNIFORM_BUFFER, binding, context_.uniformStreams.at(binding), data);
}

void Gl::stream(unsigned target, int binding, GlName& name, Bytes data) {
    if (!name) name = context_.generate(Context::Kind::Buffer);
    bindingsUsed_ = std::max(bindingsUsed_, binding + 1);
    context_.api->glBindBufferBase(target, binding, *name);
    context_.api->glBufferData(target, std::ssize(data), data.data(), GL_STREAM_DRAW_ARB);
}

Texture Gl::makeTexture(const TextureShape& shape) {
    Texture texture{context_.generate(Context::Kind::Texture), shape.layers > 0};
    const GLenum target = targetOf(texture);
    bind(0, texture);
    const int levels = std::min<int>(shape.mipmaps, std::bit_width<unsigned>(std::max(shape.width, shape.height)));
    if (texture.isArray) {
        context_.api->glTexStorage3D(target, levels, GL_RGBA8, shape.width, shape.height, shape.layers);
    } else {
        context_.api->glTexStorage2D(target, levels, GL_RGBA8, shape.width, shape.height);
    }
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
        glTexParameteri(target, axis, shape.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    if (shape.anisotropy > 1 && context_.filtersAnisotropically) {
        glTexParameteri(target, GL_TEXTURE_MAX_ANISOTROPY_EXT, shape.anisotropy);
    }
    return texture;
}

void Gl::write(const Texture& texture, int layer, const core::Mipmaps& mipmaps) {
    bindForWriting(texture);
    int level = 0;
    for (const core::Image& image : mipmaps) {
        if (texture.isArray) {
            context_.api->glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level++, 0, 0, layer, image.width, image.height, 1,
                                          GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
        } else {
            glTexSubImage2D(GL_TEXTURE_2D, level++, 0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE,
                            image.pixels.data());
        }
    }
}

Texture Gl::makeTexture(const core::Mipmaps& mipmaps, TextureShape shape) {
    shape.width = mipmaps.front().width;
    shape.height = mipmaps.front().height;
    Texture texture = makeTexture(shape);
    write(texture, 0, mipmaps);
    return texture;
}

Texture Gl::makeTexture(std::span<const core::Mipmaps> layers, TextureShape shape) {
    shape.layers = static_cast<int>(layers.size());
    Texture texture = makeTexture(layers.front(), shape);
    for (int layer = 1; layer < shape.layers; ++layer) write(texture, layer, layers[layer]);
    return texture;
}

Texture Gl::makeFloatPairs(int side, Bytes data) {
    Texture texture{context_.generate(Context::Kind::Texture)};
    bindForWriting(texture);
    context_.api->glTexStorage2D(GL_TEXTURE_2D, 1, GL_RG32F, side, side);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, side, side, GL_RG, GL_FLOAT, data.data());
    return texture;
}

void Gl::bindForWriting(const Texture& texture) {
    bind(0, texture);
    state_.unbindPixelBufferObject();
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void Gl::bind(int unit, const Texture& texture) {
    touchUnit(unit);
    glBindTexture(targetOf(texture), *texture.name);
}

void Gl::bind(int unit, const osg::Texture& texture) {
    touchUnit(unit);
    texture.apply(state_);
}

void Gl::touchUnit(int unit) {
    unitsUsed_ = std::max(unitsUsed_, unit + 1);
    state_.setActiveTextureUnit(unit);
}

VertexArray Gl::makeVertexArray(std::span<const Attribute> attributes) {
    constexpr std::array<GLenum, 5> types{GL_FLOAT, GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT};
    VertexArray array{context_.generate(Context::Kind::VertexArray)};
    bind(array);
    GLuint location = 0;
    for (const Attribute& attribute : attributes) {
        context_.api->glEnableVertexAttribArray(location);
        context_.vertexAttribFormat(location, attribute.components, types.at(attribute.type),
                                    attribute.type != Attribute::Float, static_cast<GLuint>(attribute.offset));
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

void Gl::drawIndexed(std::span<const IndexRange> ranges) {
    std::array<GLsizei, 16> counts{};
    std::array<const void*, 16> offsets{};
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        counts.at(i) = static_cast<GLsizei>(ranges[i].count);
        offsets.at(i) = asOffset(ranges[i].first * sizeof(GLuint));
    }
    context_.multiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, offsets.data(),
                               static_cast<GLsizei>(ranges.size()));
    ++drawCalls_;
}

void Gl::drawIndirect(const Buffer& commands, std::size_t first, std::size_t count) {
    context_.api->glBindBuffer(drawIndirectBuffer, *commands.name);
    context_.api->glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, asOffset(first * sizeof(DrawCommand)),
                                              static_cast<GLsizei>(count), sizeof(DrawCommand));
    drewIndirect_ = true;
    ++drawCalls_;
}

void Gl::dispatch(std::size_t groups) {
    constexpr std::size_t row = 32768;  // GL promises only 65,535 groups along an axis.
    context_.api->glDispatchCompute(static_cast<GLuint>(std::min(groups, row)),
                                    static_cast<GLuint>((groups + row - 1) / row), 1);
    context_.api->glMemoryBarrier(afterCompute);
}

void Gl::countTriangles(TriangleCount& count) {
    if (!count.query) count.query = context_.generate(Context::Kind::Query);
    if (count.pending) {
        GLuint value = 0;
        context_.api->glGetQueryObjectuiv(*count.query, GL_QUERY_RESULT_AVAILABLE, &value);
        if (value == 0) return;
        context_.api->glGetQueryObjectuiv(*count.query, GL_QUERY_RESULT, &value);
        count.latest = value;
    }
    context_.api->glBeginQuery(primitivesGenerated, *count.query);
    count.pending = counting_ = true;
}

}  // namespace farshore::render
