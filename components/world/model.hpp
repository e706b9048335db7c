#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <osg/BoundingSphere>
#include <osg/Vec2d>
#include <osg/Vec2f>
#include <osg/Vec3f>

#include "components/world/texture.hpp"

namespace farshore::world {

enum class Alpha {
    Opaque,
    CutOut,
    Blend,
    Add,  ///< Flames and glows: colour x alpha is added to what is behind. Always unlit, and hides nothing.
};

/// Parts that point to one Material are drawn together, so a source shares equal ones, across models too.
struct Material {
    core::Rgba color;   ///< Multiplies the texture and the vertices' colours.
    Texture texture;    ///< None is white.
    Texture normalMap;  ///< Optional, in the texture's coordinates.
    Alpha alpha = Alpha::Opaque;
    float cutoff = 0.5F;    ///< The least alpha that a cut-out keeps.
    bool twoSided = false;  ///< The back of a cut-out keeps its normal, so that a crown is lit as one mass.
    bool unlit = false;
    bool team = false;  ///< Tinted by each object's team colour.

    /// The pixel of the repeating texture that a point is in.
    [[nodiscard]] core::Rgba texelAt(const osg::Vec2d& uv) const;
};

struct Vertex {
    osg::Vec3f position;  ///< In the world's units, z up; the origin is where the model meets the ground.
    osg::Vec3f normal;
    osg::Vec2f uv;  ///< (0, 0) is the texture's bottom left. It repeats.
    core::Rgba color;
};

/// Triangles of one material, anticlockwise from the front.
struct Part {
    std::shared_ptr<const Material> material;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    /// A model's own levels of detail: the part shows from `nearest` up to `furthest`, in the model's units.
    float nearest = 0;
    float furthest = std::numeric_limits<float>::infinity();
};

/// A lamp or a flame, in the model's space.
struct Light {
    osg::Vec3f position;
    core::Rgba color;
    float radius = 0;  ///< How far it reaches: it falls off smoothly, to 0 there.
    /// Multiplies the sRGB colour once that is linear. 1 is a torch: a white surface that faces it from close by shows
    /// about as bright as white.
    float intensity = 1;
};

/// A static model with its transforms applied. One without parts is invisible.
struct Model {
    Model() = default;
    Model(std::string modelName, std::vector<Part> modelParts);

    /// Those of its nearest level of detail.
    [[nodiscard]] std::vector<const Part*> nearestParts() const;
    /// Those of them that can hide what is behind: all but the additive ones.
    [[nodiscard]] std::vector<const Part*> coveringParts() const;
    /// How large it counts as, in deciding how far away it shows.
    [[nodiscard]] float radius() const { return std::max(bound.radius(), leastRadius); }

    std::string name;
    std::vector<Part> parts;
    osg::BoundingSpheref bound{{}, 0};
    float leastRadius = 0;  ///< Makes it show from further away than its bound would.
    /// Three corners for each solid triangle, where those are not the parts' own. An empty list means nothing is solid.
    std::optional<std::vector<osg::Vec3f>> collision;
    std::vector<Light> lights;
};

}  // namespace farshore::world
