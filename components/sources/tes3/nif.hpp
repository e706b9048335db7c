#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <osg/Matrixf>
#include <osg/Vec2f>
#include <osg/Vec3f>
#include <osg/Vec4f>

// The blocks of a Morrowind model (NetImmerse 4.0.0.2), as far as they bear on how it looks at rest and what is solid.
namespace farshore::sources::tes3::nif {

/// The index of a block; negative for none.
using Link = std::int32_t;

/// What nodes and shapes have in common.
struct Placed {
    std::string_view name;
    Link extraData = -1;
    bool hidden = false;
    osg::Matrixf transform;
    std::vector<Link> properties;
};

struct Range {
    float nearest;
    float furthest;
};

struct Node : Placed {
    std::vector<Link> children;  ///< Of a switch, only the one that is on.
    std::vector<Range> levels;   ///< Of a LOD node, where each child shows.
    bool collision = false;      ///< What is below it is solid, and not drawn.
};

struct Shape : Placed {
    Link geometry = -1;
};

/// Each list but `indices` has an entry for every vertex, or none. Every index is in range.
struct Geometry {
    std::vector<osg::Vec3f> positions;
    std::vector<osg::Vec3f> normals;
    std::vector<osg::Vec4f> colors;
    std::vector<std::vector<osg::Vec2f>> uvSets;  ///< (0, 0) is the texture's top left.
    std::vector<std::uint16_t> indices;
};

struct MaterialProperty {
    osg::Vec3f diffuse{1, 1, 1};
    osg::Vec3f emissive;
    float alpha = 1;
};

struct TexturingProperty {
    Link base = -1;
    std::uint32_t uvSet = 0;
};

struct AlphaProperty {
    bool blend = false;
    bool additive = false;  ///< What is behind it is not dimmed.
    int leastKept = 0;      ///< By the alpha test, from 0 to 256.
};

struct StencilProperty {
    enum class Faces : std::uint32_t { Default, Anticlockwise, Clockwise, Both };
    Faces faces = Faces::Default;
};

struct VertexColorProperty {
    enum class Use : std::uint32_t { Ignored, Emissive, Diffuse };
    Use use = Use::Diffuse;
    bool lit = true;
};

struct SourceTexture {
    std::string_view file;  ///< Empty if the pixels are in the model.
    Link pixels = -1;
};

/// The largest of a texture's mipmaps, as the file states it: its size may not fit its bytes.
struct PixelData {
    enum class Format : std::uint32_t { Rgb, Rgba, Palette, PaletteWithAlpha };
    Format format = Format::Rgb;
    Link palette = -1;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::string_view bytes;  ///< From the top left.
};

struct Palette {
    bool hasAlpha = false;
    std::string_view colors;  ///< Red, green, blue and alpha of each.
};

struct StringExtraData {
    Link next = -1;
    std::string_view text;
};

/// Any other kind of block is a `std::monostate`; so is an avoid node.
using Block = std::variant<std::monostate, Node, Shape, Geometry, MaterialProperty, TexturingProperty, AlphaProperty,
                           StencilProperty, VertexColorProperty, SourceTexture, PixelData, Palette, StringExtraData>;

struct File {
    std::vector<Block> blocks;
    std::vector<Link> roots;

    /// Null for a link to nothing, or to another kind of block.
    template <class Kind>
    [[nodiscard]] const Kind* get(Link link) const {
        return link >= 0 && static_cast<std::size_t>(link) < blocks.size() ? std::get_if<Kind>(&blocks[link]) : nullptr;
    }
};

/// The result's text points into `bytes`. Throws InputError.
[[nodiscard]] File parse(std::string_view bytes, const std::string& fileName);

}  // namespace farshore::sources::tes3::nif
