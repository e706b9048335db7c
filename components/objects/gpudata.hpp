#pragma once

#include <array>
#include <cstdint>

#include <osg/Vec2f>
#include <osg/Vec3f>
#include <osg/Vec4f>

#include "components/core/image.hpp"
#include "components/objects/levels.hpp"

// The layouts that files/shaders/objects reads.
namespace farshore::objects {

/// A model's meshes and then its impostor. Each mesh has a list of the instances that it draws this frame.
inline constexpr int listsPerModel = maxLevels + 1;
/// Impostors are listed by their size on screen, after all the models' lists.
inline constexpr int listsPerSheet = 4;

struct PackedVertex {
    osg::Vec3f position;
    std::array<std::int8_t, 4> normal;
    osg::Vec2f uv;
    core::Rgba color;  ///< With the material's colour multiplied in.
};

/// An object's team colour. A debug view replaces it, with an alpha above 0.
using Tint = core::Rgba;

/// An object's id: the low word, then the high.
using PackedId = std::array<std::uint32_t, 2>;

[[nodiscard]] constexpr PackedId packId(std::uint64_t id) {
    return {static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> 32)};
}

/// A vertex of a merged batch. Positions are from the chunk's south-west corner at height 0.
struct MergedVertex {
    PackedVertex vertex;
    osg::Vec3f anchor;  ///< Its object's position.
    float range;        ///< The distance out to which its object shows.
    Tint tint;
    PackedId id;
    float onceSplit;  ///< What its range is multiplied by in the quarter of its chunk that holds it.
};

struct Instance {
    osg::Vec3f position;  ///< From the chunk's south-west corner at height 0.
    float scale;
    std::array<std::int16_t, 4> rotation;
    float range;
    std::uint32_t model;  ///< Its row in the table of models.
    PackedId id;
    Tint tint;
    std::uint16_t sway;       ///< A half float,
    std::uint16_t onceSplit;  ///< and another: as in MergedVertex.
};

struct ModelRow {
    osg::Vec4f bound;     ///< Centre and radius.
    osg::Vec4f impostor;  ///< Its radius and half height, its layer in its sheet, and its pixels along a view.
    /// A level is used from scale x max(error x pixels per radian / tolerance, from) away.
    std::array<float, listsPerModel> error;
    std::array<float, listsPerModel> from;
    std::uint32_t levels;
    std::uint32_t sheet;  ///< Its impostor's, counted from 1; 0 if its last level is a mesh.
    float top;            ///< How high it reaches above its origin.
    float widestCutOut;   ///< The longest edge of its triangles that can be splatted, or 0.
};

/// In a draw command's `list`: it leaves the list's distant instances to objects/cutouts.comp.
inline constexpr std::uint32_t isSplattable = 1U << 31;

/// A chunk to cull this frame.
struct ChunkRow {
    enum Flags { IgnoresRange = 1, IsGroundcover = 2, CanBeHidden = 4, FirstHue = 8 };

    osg::Vec4f clip;    ///< Only objects within this rectangle show: west, south, east, north.
    osg::Vec3f origin;  ///< Of its positions, from the eye.
    std::uint32_t flags;
    osg::Vec2f player;  ///< In cells, from the south-west corner of the cell that has that origin.
    float cellsPerUnit;
    float splitting;  ///< As in Shown.
    std::uint32_t firstInstance;
    std::uint32_t instanceCount;
    std::uint32_t firstGroup;
    std::uint32_t batchedInstances;  ///< They come first.
};

/// What culling leaves for the vertex shader.
struct VisibleInstance {
    osg::Vec4f positionAndScale;
    std::array<std::int16_t, 4> rotation;
    Tint tint;
    std::array<std::uint16_t, 2> keep;  ///< The pixels whose dither is in this range are drawn.
    osg::Vec2f bend;                    ///< A point at height h above its origin moves by this x h x h.
    std::uint32_t model;
    std::uint32_t padding;
};

}  // namespace farshore::objects
