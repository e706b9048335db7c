#pragma once

#include <cmath>
#include <string>
#include <vector>

#include <osg/Matrixd>

#include "components/world/model.hpp"

namespace farshore::sources::assets {

/// Moves positions and normals. Triangles stay anticlockwise under a mirror.
void transform(world::Part& part, const osg::Matrixd& matrix);

/// Joins parts of one material and range, and then equal vertices. Drops unused vertices and triangles without area.
/// A corner whose normal is zero gets its triangle's. Throws InputError for bad indices and coordinates.
[[nodiscard]] std::vector<world::Part> tidied(std::vector<world::Part> parts, const std::string& name);

/// Whether a point is finite and within the limit on coordinates.
[[nodiscard]] bool isInRange(const osg::Vec3f& point);

/// Adds three corners for each triangle. A bad one is left out, so that a fault in what is never seen costs no model.
void addSolid(std::vector<osg::Vec3f>& corners, const world::Part& part);

/// Counts what a model unfolds to, and throws InputError as soon as that is past a limit.
class Tally {
public:
    explicit Tally(std::string name) : name_(std::move(name)) {}

    void addNode(int depth);
    void addMesh(std::size_t vertices, std::size_t triangles);
    [[nodiscard]] std::size_t nodes() const { return nodes_; }

private:
    std::string name_;
    std::size_t nodes_ = 0;
    std::size_t vertices_ = 0;
    std::size_t triangles_ = 0;
};

/// A colour channel as a file gives it, 0 to 1. What is not a number counts as 0.
[[nodiscard]] inline std::uint8_t unitByte(float value) {
    return value > 0 ? core::toByte(value) : 0;
}

[[nodiscard]] inline float srgbFromLinear(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

/// Whether a material of this name takes its object's team colour.
[[nodiscard]] bool isTeamMaterial(const std::string& name);
/// How a see-through material of this name is drawn, where its format has no way to say that it is added.
[[nodiscard]] world::Alpha blendingOf(const std::string& name);

/// Whether a colour under a texture says nothing: it is the grey that stands for none, or the black that some exporters
/// write.
[[nodiscard]] inline bool isUnsetColor(float red, float green, float blue) {
    return red == green && green == blue && (red == 0.6F || red == 0);
}

}  // namespace farshore::sources::assets
