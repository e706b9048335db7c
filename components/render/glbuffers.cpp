#include <bit>
#include <cstring>

#include <osg/BufferObject>

#include "components/render/glcontext.hpp"

namespace farshore::render {

Buffer Gl::makeBuffer(Bytes data) {
    Buffer buffer{context_.generate(Context::Kind::Buffer), data.size()};
    context_.api->glBindBuffer(copyWrite, *buffer.name);
    context_.api->glBufferData(copyWrite, std::ssize(data), data.data(), GL_STATIC_DRAW_ARB);
    return buffer;
}

void Gl::grow(Buffer& buffer, std::size_t bytes, std::size_t keptBytes) {
    if (bytes <= buffer.bytes) return;
    Buffer larger{context_.generate(Context::Kind::Buffer), std::bit_ceil(bytes)};
    context_.api->glBindBuffer(copyWrite, *larger.name);
    context_.api->glBufferData(copyWrite, static_cast<GLsizeiptr>(larger.bytes), nullptr, GL_STATIC_COPY_ARB);
    if (buffer.name && keptBytes > 0) {
        context_.api->glBindBuffer(copyRead, *buffer.name);
        context_.copyBufferSubData(copyRead, copyWrite, 0, 0,
                                   static_cast<GLsizeiptr>(std::min(keptBytes, buffer.bytes)));
    }
    buffer = std::move(larger);
}

void Gl::write(const Buffer& buffer, std::size_t offset, Bytes data) {
    if (data.empty()) return;
    const std::size_t staged = stage(data);
    context_.api->glBindBuffer(copyWrite, *buffer.name);
    context_.copyBufferSubData(copyRead, copyWrite, static_cast<GLintptr>(staged), static_cast<GLintptr>(offset),
                               std::ssize(data));
}

/// When the buffer is full, the driver gets it back and gives another. So no write ever waits for the GPU.
std::size_t Gl::stage(Bytes data) {
    constexpr std::size_t usualBytes = 4 << 20;
    constexpr std::size_t alignment = 256;
    constexpr GLbitfield writeWithoutWaiting = 0x2 | 0x4 | 0x20;

    Buffer& staging = context_.staging;
    if (!staging.name) staging.name = context_.generate(Context::Kind::Buffer);
    context_.api->glBindBuffer(copyRead, *staging.name);
    std::size_t offset = (context_.stagedBytes + alignment - 1) / alignment * alignment;
    if (offset + data.size() > staging.bytes) {
        staging.bytes = std::max(usualBytes, data.size());
        context_.api->glBufferData(copyRead, static_cast<GLsizeiptr>(staging.bytes), nullptr, GL_STREAM_DRAW_ARB);
        offset = 0;
    }
    if (void* mapped = context_.api->glMapBufferRange(copyRead, static_cast<GLintptr>(offset), std::ssize(data),
                                                      writeWithoutWaiting)) {
        std::memcpy(mapped, data.data(), data.size());
        context_.api->glUnmapBuffer(copyRead);
    }
    context_.stagedBytes = offset + data.size();
    return offset;
}

void Gl::zero(const Buffer& buffer) {
    context_.api->glBindBuffer(copyWrite, *buffer.name);
    context_.clearBufferData(copyWrite, r32ui, redInteger, GL_UNSIGNED_INT, nullptr);
}

void Gl::bindStorage(int binding, const Buffer& buffer) {
    bindingsUsed_ = std::max(bindingsUsed_, binding + 1);
    context_.api->glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, *buffer.name);
}

Buffer Gl::streamStorage(int binding, Bytes data) {
    return stream(GL_SHADER_STORAGE_BUFFER, binding, data);
}

void Gl::streamUniformBlock(int binding, Bytes data) {
    stream(GL_UNIFORM_BUFFER, binding, data);
}

Buffer Gl::stream(unsigned target, int binding, Bytes data) {
    GlName& name = (target == GL_UNIFORM_BUFFER ? context_.uniformStreams : context_.storageStreams).at(binding);
    if (!name) name = context_.generate(Context::Kind::Buffer);
    bindingsUsed_ = std::max(bindingsUsed_, binding + 1);
    context_.api->glBindBufferBase(target, binding, *name);
    context_.api->glBufferData(target, std::ssize(data), data.data(), GL_STREAM_DRAW_ARB);
    return {name, data.size()};
}

}  // namespace farshore::render
