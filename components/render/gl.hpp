#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <osg/Vec4f>

#include "components/core/blocks.hpp"
#include "components/render/counters.hpp"

namespace osg {
class Drawable;
class State;
class StateSet;
class Texture;
}  // namespace osg

// All of the project's raw GL is behind this header. It covers what OSG 3.6 has no wrapper for: partial updates of
// storage buffers and of array layers, indirect draws that a compute shader fills in, images and barriers;
// framebuffers, each of which as an OSG camera would be one more render stage in every frame; trying a shader
// out, which OSG reports only to its log; and linking several at once.
namespace farshore::render {

class Techniques;

/// A GL object's name. Any thread may drop it; its context deletes it in a later frame.
using GlName = std::shared_ptr<const unsigned>;

/// A shader of a program.
struct Stage {
    std::string source;
    enum Kind { Compute, Vertex, Fragment } kind = Compute;
};

struct Buffer {
    GlName name;
    std::size_t bytes = 0;
};

struct Texture {
    GlName name;
    enum Kind { Plain, Array, Multisampled } kind = Plain;
};

struct TextureShape {
    int width = 1;
    int height = 1;
    int layers = 0;  ///< 0 for a plain 2D texture.
    bool repeats = false;
    int anisotropy = 1;
    int mipmaps = 32;  ///< At most.
};

/// Where an image goes in a texture.
struct Corner {
    int layer = 0;
    int x = 0;
    int y = 0;
};

/// An array texture that compute shaders write. Whole numbers start at 0, and the others are filtered.
struct Canvas {
    enum Format { Word, TwoWords, Float, TwoFloats, FourHalves };
    Texture texture;
    Format format = Word;
};

/// What triangles are drawn into.
struct Framebuffer {
    enum Kind {
        Surfaces,  ///< Four channels of 16 bits and a float depth, with `count` samples.
        Light,     ///< HDR colour alone.
        Shadows    ///< `count` layers of depth alone, which a shader compares with its own.
    };
    Kind kind = Surfaces;
    int width = 0;
    int height = 0;
    int count = 1;
    GlName name;
    Texture color;
    Texture depth;
};

struct VertexArray {
    GlName name;
};

struct Attribute {
    enum Type { Float, Snorm8, Unorm8, Snorm16, Unorm16, Int };
    int components;
    Type type;
    std::size_t offset;
    int stream = 0;  ///< Stream 0 steps with each vertex and stream 1 with each instance.
};

/// As glMultiDrawElementsIndirect reads it, and then a field of our own.
struct DrawCommand {
    std::uint32_t indexCount = 0;
    std::uint32_t instanceCount = 0;
    std::uint32_t firstIndex = 0;
    std::uint32_t firstVertex = 0;
    std::uint32_t firstInstance = 0;
    std::uint32_t list = 0;
};

/// Counts triangles on the GPU, and never waits for the answer.
struct TriangleCount {
    GlName query;
    GlName extra;  ///< A buffer of one number: triangles that a compute shader drew.
    bool hasExtra = false;
    bool pending = false;
    std::size_t latest = 0;
};

/// Times the passes of a frame on the GPU, and never waits for the answer.
struct PassClock {
    std::vector<GlName> queries;
    std::vector<std::string_view> names;  ///< Of those that are under way.
    std::vector<PassTime> latest;
};

using Bytes = std::span<const std::byte>;

template <class Value>
[[nodiscard]] Bytes bytesOf(const Value& value) {
    if constexpr (requires { value.data(); }) {
        return std::as_bytes(std::span(value));
    } else {
        return std::as_bytes(std::span(&value, 1));
    }
}

/// GL for the length of one drawable, on the draw thread. It tells OSG's state of all that it changed.
class Gl {
public:
    explicit Gl(osg::State& state);
    ~Gl();
    Gl(const Gl&) = delete;
    Gl& operator=(const Gl&) = delete;

    /// Whether the context has OpenGL 4.3 and clip control. If not, call nothing else.
    [[nodiscard]] bool isSupported() const;
    [[nodiscard]] osg::State& state() const { return state_; }
    /// Whether it is Mesa's rasteriser on the CPU.
    [[nodiscard]] bool isSoftware() const;
    /// What a texture that asks for this much gets.
    [[nodiscard]] int anisotropy(int wanted) const;
    [[nodiscard]] std::size_t drawCalls() const { return drawCalls_; }
    /// All that draw in this context share them.
    [[nodiscard]] Techniques& techniques() const;

    /// Has it called as this context closes, if the result is still kept then.
    [[nodiscard]] std::shared_ptr<const void> onClosing(std::function<void()> call);

    /// One from `techniques`. False if its program did not link. Textures must be bound again after it.
    [[nodiscard]] bool apply(const osg::StateSet& stateSet);
    /// What the compiler says of a shader that it refuses.
    [[nodiscard]] std::optional<std::string> compileErrors(const Stage& stage);
    /// A driver that has threads for it goes on meanwhile.
    [[nodiscard]] GlName startLinking(std::span<const Stage> stages);
    /// Waits for that. What the linker says of a program that it refuses.
    [[nodiscard]] std::optional<std::string> linkErrors(const GlName& program);
    void cullBackFaces(bool cull);
    void setUniform(int location, int value);
    void setUniform(int location, std::span<const osg::Vec4f> values);

    [[nodiscard]] Buffer makeBuffer(Bytes data);
    /// Makes it at least this large, and keeps its first `keptBytes`.
    void grow(Buffer& buffer, std::size_t bytes, std::size_t keptBytes = 0);
    void write(const Buffer& buffer, std::size_t offset, Bytes data);
    void zero(const Buffer& buffer);
    void bindStorage(int binding, const Buffer& buffer);
    /// Data for this frame alone. The buffer holds it until the next call with that binding.
    Buffer streamStorage(int binding, Bytes data);
    void streamUniformBlock(int binding, Bytes data);

    /// RGBA, with room for all its mipmaps.
    [[nodiscard]] Texture makeTexture(const TextureShape& shape);
    void write(const Texture& texture, Corner corner, std::span<const core::Image> mipmaps);
    /// Copies all of an array texture of this shape into the first layers of another.
    void copy(const Texture& from, const TextureShape& shape, const Texture& to);
    /// It takes its size from the image.
    [[nodiscard]] Texture makeTexture(const core::Mipmaps& mipmaps, TextureShape shape);
    [[nodiscard]] Texture makeTexture(const core::Blocks& blocks, TextureShape shape);
    [[nodiscard]] Canvas makeCanvas(const TextureShape& shape, Canvas::Format format);
    void bindImage(int unit, const Canvas& canvas, int mipmap = 0);
    void bind(int unit, const Texture& texture);

    /// An attribute's location is its place in the list.
    [[nodiscard]] VertexArray makeVertexArray(std::span<const Attribute> attributes);
    void bind(const VertexArray& array);
    /// These two set the bound vertex array's buffers. Indices have 32 bits.
    void bindVertices(int stream, const Buffer& buffer, std::size_t stride);
    void bindIndices(const Buffer& buffer);

    void drawTriangles(std::size_t firstVertex, std::size_t vertexCount);
    void drawIndirect(const Buffer& commands, std::size_t first, std::size_t count);
    /// One of the host's, with the program in use. What it has no array for is white and faces up.
    void draw(const osg::Drawable& drawable, int unit, const osg::Texture& texture);

    /// With as many of the samples as the GPU has.
    [[nodiscard]] Framebuffer makeFramebuffer(Framebuffer::Kind kind, int width, int height, int count = 1);
    /// Draws go there from now on. Its depth, or else its colour, is cleared to 0 under the state applied last.
    void begin(const Framebuffer& framebuffer, int layer = 0);
    /// Goes back to the host's frame and viewport, so that shaders can read ours.
    void end();
    /// Has the GPU start on all that it has been given.
    void flush();

    void dispatch(std::size_t groups);
    void dispatch(int across, int up);
    /// A thread for each pixel, in groups of 8 x 8. What follows sees what they wrote.
    void dispatchPixels(int width, int height);
    /// Whatever follows sees what compute shaders have written.
    void awaitCompute();

    /// Counts from here to the end of this object's life, unless the last count is still under way.
    void countTriangles(TriangleCount& count);
    /// Adds the 32-bit number that a buffer holds now to that count.
    void countAlso(const Buffer& buffer, std::size_t offset);
    /// Times from here on, unless the last frame's times are still under way.
    void timePasses(PassClock& clock);
    /// Names, with a literal, all that has been asked of the GPU since the last such call.
    void finishedPass(std::string_view name);

private:
    class Context;

    Buffer stream(unsigned target, int binding, Bytes data);
    [[nodiscard]] Texture allocate(const TextureShape& shape, unsigned format);
    void bindForWriting(const Texture& texture);
    void touchUnit(int unit);
    /// Copies data to where the GPU can fetch it, in the buffer that it leaves bound for copying. Returns its offset.
    [[nodiscard]] std::size_t stage(Bytes data);
    /// The same, as the pointer that GL takes for pixels, until `unstagePixels`.
    [[nodiscard]] const void* stagePixels(Bytes data);
    void unstagePixels();

    osg::State& state_;
    Context& context_;
    unsigned hostVertexArray_;
    std::optional<int> hostFramebuffer_;  ///< While ours is bound.
    std::array<int, 4> hostViewport_{};
    int unitsUsed_ = 0;
    int bindingsUsed_ = 0;
    int imagesUsed_ = 0;
    TriangleCount* counting_ = nullptr;
    PassClock* timing_ = nullptr;
    bool drewIndirect_ = false;
    std::size_t drawCalls_ = 0;
};

}  // namespace farshore::render
