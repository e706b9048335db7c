#include <bit>

#include <osg/State>
#include <osg/Texture2DArray>
#include <osg/Texture2DMultisample>

#include "components/render/glcontext.hpp"

namespace farshore::render {
namespace {

GLenum targetOf(const Texture& texture) {
    return std::array<GLenum, 3>{GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_2D_MULTISAMPLE}.at(texture.kind);
}

int levelsOf(const TextureShape& shape) {
    return std::min<int>(shape.mipmaps, std::bit_width<unsigned>(std::max(shape.width, shape.height)));
}

GLenum glFormatOf(Canvas::Format format) {
    return std::array<GLenum, 5>{r32ui, rg32ui, GL_R32F, GL_RG32F, GL_RGBA16F_ARB}.at(format);
}

GLenum glFormatOf(core::Blocks::Format format) {
    if (format == core::Blocks::Dxt1) return GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
    return format == core::Blocks::Dxt3 ? GL_COMPRESSED_RGBA_S3TC_DXT3_EXT : GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
}

}  // namespace

int Gl::anisotropy(int wanted) const {
    // Mesa's software filter visits every texel under a pixel, which at a grazing angle takes minutes a frame.
    return context_.api->isTextureFilterAnisotropicSupported && !isSoftware() ? wanted : 1;
}

Texture Gl::makeTexture(const TextureShape& shape) {
    return allocate(shape, GL_RGBA8);
}

Texture Gl::allocate(const TextureShape& shape, GLenum format) {
    Texture texture{context_.generate(Context::Kind::Texture), shape.layers > 0 ? Texture::Array : Texture::Plain};
    const GLenum target = targetOf(texture);
    bind(0, texture);
    const int levels = levelsOf(shape);
    if (texture.kind == Texture::Array) {
        context_.api->glTexStorage3D(target, levels, format, shape.width, shape.height, shape.layers);
        // This puts it on the GPU. If a write came first, NVIDIA's driver would upload all the unwritten layers too.
        if (context_.api->glVersion > 4.39F)
            context_.clearTexImage(*texture.name, levels - 1, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    } else {
        context_.api->glTexStorage2D(target, levels, format, shape.width, shape.height);
    }
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
        glTexParameteri(target, axis, shape.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    if (anisotropy(shape.anisotropy) > 1) {
        glTexParameteri(target, GL_TEXTURE_MAX_ANISOTROPY_EXT, shape.anisotropy);
    }
    return texture;
}

void Gl::write(const Texture& texture, Corner corner, std::span<const core::Image> mipmaps) {
    bindForWriting(texture);
    for (int level = 0; level < std::ssize(mipmaps); ++level) {
        const core::Image& image = mipmaps[level];
        const int x = corner.x >> level;
        const int y = corner.y >> level;
        const void* pixels = stagePixels(bytesOf(image.pixels));
        if (texture.kind == Texture::Array) {
            context_.api->glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, x, y, corner.layer, image.width, image.height, 1,
                                          GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        } else {
            glTexSubImage2D(GL_TEXTURE_2D, level, x, y, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        }
    }
    unstagePixels();
}

void Gl::copy(const Texture& from, const TextureShape& shape, const Texture& to) {
    for (int level = 0; level < levelsOf(shape); ++level) {
        context_.copyImageSubData(*from.name, GL_TEXTURE_2D_ARRAY, level, 0, 0, 0, *to.name, GL_TEXTURE_2D_ARRAY, level,
                                  0, 0, 0, shape.width >> level, shape.height >> level, shape.layers);
    }
}

Texture Gl::makeTexture(const core::Mipmaps& mipmaps, TextureShape shape) {
    shape.width = mipmaps.front().width;
    shape.height = mipmaps.front().height;
    Texture texture = makeTexture(shape);
    write(texture, {}, mipmaps);
    return texture;
}

Texture Gl::makeTexture(const core::Blocks& blocks, TextureShape shape) {
    shape.width = blocks.levels.front().width;
    shape.height = blocks.levels.front().height;
    shape.mipmaps = static_cast<int>(blocks.levels.size());
    const GLenum format = glFormatOf(blocks.format);
    Texture texture = allocate(shape, format);
    bindForWriting(texture);
    for (int level = 0; level < shape.mipmaps; ++level) {
        const auto& [width, height, words] = blocks.levels[level];
        context_.api->glCompressedTexSubImage2D(GL_TEXTURE_2D, level, 0, 0, width, height, format,
                                                static_cast<GLsizei>(bytesOf(words).size()),
                                                stagePixels(bytesOf(words)));
    }
    unstagePixels();
    return texture;
}

Canvas Gl::makeCanvas(const TextureShape& shape, Canvas::Format format) {
    if (format > Canvas::TwoWords) return {allocate(shape, glFormatOf(format)), format};
    Canvas canvas{{context_.generate(Context::Kind::Texture), Texture::Array}, format};
    bindForWriting(canvas.texture);
    context_.api->glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, glFormatOf(format), shape.width, shape.height, shape.layers);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        glTexParameteri(GL_TEXTURE_2D_ARRAY, filter, GL_NEAREST);
    }
    constexpr int strip = 64;
    const void* zeros = stagePixels(bytesOf(std::vector<GLuint>(2UZ * shape.width * strip)));
    for (int layer = 0; layer < shape.layers; ++layer) {
        for (int y = 0; y < shape.height; y += strip) {
            context_.api->glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, y, layer, shape.width,
                                          std::min(strip, shape.height - y), 1,
                                          format == Canvas::Word ? redInteger : rgInteger, GL_UNSIGNED_INT, zeros);
        }
    }
    unstagePixels();
    return canvas;
}

void Gl::bindImage(int unit, const Canvas& canvas, int mipmap) {
    imagesUsed_ = std::max(imagesUsed_, unit + 1);
    context_.api->glBindImageTexture(unit, *canvas.texture.name, mipmap, GL_TRUE, 0, GL_READ_WRITE_ARB,
                                     glFormatOf(canvas.format));
}

const void* Gl::stagePixels(Bytes data) {
    const std::size_t offset = stage(data);
    context_.api->glBindBuffer(GL_PIXEL_UNPACK_BUFFER_ARB, *context_.staging.name);
    return asOffset(offset);
}

void Gl::unstagePixels() {
    context_.api->glBindBuffer(GL_PIXEL_UNPACK_BUFFER_ARB, 0);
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

void Gl::touchUnit(int unit) {
    unitsUsed_ = std::max(unitsUsed_, unit + 1);
    state_.setActiveTextureUnit(unit);
}

}  // namespace farshore::render
