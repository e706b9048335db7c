#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <osg/Matrixf>

#include "components/sources/procedural/canvas.hpp"
#include "components/world/model.hpp"

namespace farshore::sources::procedural {

using MaterialPtr = std::shared_ptr<const world::Material>;
using Point = osg::Vec3f;

/// What a surface is covered with.
struct Finish {
    MaterialPtr material;
    Color tint{1, 1, 1};
    float tileSize = 2;  ///< Metres to one repeat of the texture.
};

/// A cross-section of a tube.
struct Ring {
    Point centre;
    float radius = 0;
    float shade = 1;  ///< Multiplies the tint.
};

[[nodiscard]] inline Point unit(Point vector) {
    vector.normalize();
    return vector;
}

/// Gathers surfaces into a part for each material.
class Mesh {
public:
    /// Moves all that is added from now on. It may turn and shift, but not scale.
    void place(const osg::Matrixf& placement) { placement_ = placement; }

    /// Rows of `columns` vertices: left to right and bottom to top, seen from the front.
    void sheet(const MaterialPtr& material, std::span<const world::Vertex> vertices, int columns);
    /// Flat and convex, anticlockwise. The texture's x runs along the first edge.
    void polygon(const Finish& finish, const std::vector<Point>& corners);
    /// A rectangle from its bottom left corner, with the whole texture on it once.
    void panel(const Finish& finish, const Point& corner, const Point& right, const Point& up);
    void box(const Finish& finish, const Point& min, const Point& max);
    /// Square in section, with open ends.
    void beam(const Finish& finish, const Point& from, const Point& to, float width);
    /// Smooth, with open ends.
    void tube(const Finish& finish, const std::vector<Ring>& rings, int sides);
    void light(world::Light light);

    [[nodiscard]] world::Model model(std::string name) &&;

private:
    /// `indices` count from the first of `vertices`.
    void add(const MaterialPtr& material, std::span<const world::Vertex> vertices, std::span<const int> indices);

    osg::Matrixf placement_;
    std::vector<world::Part> parts_;
    std::vector<world::Light> lights_;
};

}  // namespace farshore::sources::procedural
